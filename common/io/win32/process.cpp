#include "common/io/process.hpp"

#include <array>
#include <csignal>
#include <cstdio>
#include <filesystem>

#include "common/io/win32/windows.hpp"

// clang-format off
#include <mmsystem.h>
// clang-format on

namespace gridfire {
namespace {

HANDLE handle_of(StandardStream stream) {
  return GetStdHandle(stream == StandardStream::output ? STD_OUTPUT_HANDLE : STD_ERROR_HANDLE);
}

bool is_console(HANDLE handle) {
  DWORD mode = 0;
  return GetConsoleMode(handle, &mode) != FALSE;
}

/// The process ends as soon as this returns, or after five seconds, so it waits for `main` to finish the files.
BOOL WINAPI on_console_event(DWORD event) {
  if (event == CTRL_C_EVENT || event == CTRL_BREAK_EVENT) return FALSE;
  std::raise(SIGTERM);
  Sleep(INFINITE);
  return TRUE;
}

/// Timers fire on a 15.6 ms beat unless asked, and Windows 11 ignores the request of a hidden window unless told.
void sharpen_timers() {
  timeBeginPeriod(1);
  struct {
    ULONG version = 1;
    ULONG controlled = 0x4;  // This is PROCESS_POWER_THROTTLING_IGNORE_TIMER_RESOLUTION, which MinGW 10 lacks.
    ULONG throttled = 0;
  } state;
  SetProcessInformation(GetCurrentProcess(), ProcessPowerThrottling, &state, sizeof state);
}

bool has_no_stream() { return GetFileType(handle_of(StandardStream::errors)) == FILE_TYPE_UNKNOWN; }

bool prepare_console() {
  // The game has no console of its own, and prints to that of a prompt which has started it.
  if (has_no_stream() && AttachConsole(ATTACH_PARENT_PROCESS) != FALSE) {
    for (std::FILE* stream : {stdout, stderr}) std::freopen("CONOUT$", "w", stream);
  }
  // The manifest makes UTF-8 the code page of arguments, variables and paths. The console has its own.
  return SetConsoleOutputCP(CP_UTF8) != FALSE;
}

[[maybe_unused]] const bool console_is_prepared = prepare_console();

}  // namespace

void prepare_to_serve() {
  sharpen_timers();
  SetConsoleCtrlHandler(on_console_event, TRUE);
  std::set_terminate(abort_with_cause);
}

// The system's heap does that by itself.
void return_large_blocks() {}

std::vector<int> stop_signal_numbers() { return {SIGINT, SIGTERM, SIGBREAK}; }

// Ctrl+Break stands in for it.
int hangup_signal_number() { return SIGBREAK; }

// A socket is a handle, of which a process may have about this many.
int open_file_limit() { return 1 << 24; }

void allow_open_files(int /*count*/) {}

bool write_to(StandardStream stream, std::string_view text) {
  for (DWORD written = 0; !text.empty(); text.remove_prefix(written)) {
    if (WriteFile(handle_of(stream), text.data(), static_cast<DWORD>(text.size()), &written, nullptr) == FALSE)
      return false;
  }
  return true;
}

// Windows cannot tell without writing.
bool wait_until_writable(StandardStream /*stream*/, Duration /*limit*/) { return true; }

// Opening the stream anew would close the handle that `write_to` uses, so its lines only wait in a large buffer.
void discard_library_errors() { std::setvbuf(stderr, nullptr, _IOFBF, 1 << 20); }

std::string read_standard_input() {
  HANDLE input = GetStdHandle(STD_INPUT_HANDLE);
  DWORD size = 0;
  if (is_console(input)) {
    // A console gives UTF-8 readers zero bytes for all but ASCII. A path is the library's way from UTF-16.
    std::array<wchar_t, 2048> line{};
    ReadConsoleW(input, line.data(), line.size(), &size, nullptr);
    return std::filesystem::path(std::wstring_view(line.data(), size)).string();
  }
  std::array<char, 512> buffer{};
  ReadFile(input, buffer.data(), buffer.size(), &size, nullptr);
  return {buffer.data(), size};
}

bool show_failure_dialog(const char* text) {
  // A program that was started by a double click has no stream, or a console that closes with it.
  DWORD process = 0;
  const bool due =
      has_no_stream() || (is_console(handle_of(StandardStream::errors)) && GetConsoleProcessList(&process, 1) == 1);
  return due && MessageBoxA(nullptr, text, "Gridfire cannot go on", MB_OK | MB_ICONERROR) != 0;
}

}  // namespace gridfire
