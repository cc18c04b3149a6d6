#pragma once

// What belongs to the whole process. Only a program changes it, never a library that a program embeds.

#include <exception>
#include <map>
#include <string>
#include <vector>

#include "common/core/time.hpp"

namespace gridfire {

std::map<std::string, std::string> environment_variables();

/// Readies a process that holds a server. A closed standard stream cannot pass its number on to a socket or a file,
/// and a lost reader, a file size limit or a background job's use of the terminal raises no signal. An exception that
/// ends a thread is explained. Call it before any file is opened.
void prepare_to_serve();
/// Makes large blocks of memory go back to the system as they are freed. It does not suit a program that draws: Mesa's
/// software renderer then takes about 100 page faults in each frame.
void return_large_blocks();

/// SIGINT, SIGTERM, and SIGHUP unless the process runs under nohup.
std::vector<int> stop_signal_numbers();
int hangup_signal_number();

/// How many files and sockets the process may have open.
int open_file_limit();
/// Raises the limit on open files and sockets to `count`. Throws `Error` if the system allows fewer.
void allow_open_files(int count);

enum class StandardStream : std::uint8_t { output = 1, errors = 2 };

/// Writes all of `text`, however long that takes, and holds no lock meanwhile. Returns false on an error.
bool write_to(StandardStream stream, std::string_view text);
/// Waits until the stream takes output. Returns false if `limit` passes first, as on a paused terminal.
bool wait_until_writable(StandardStream stream, Duration limit);
/// Discards what libraries print to C's `stderr`. `write_to` still reaches the real stream.
void discard_library_errors();

/// Waits for some bytes of standard input. Returns none once it has ended or failed.
std::string read_standard_input();

/// The text for an exception that ends a program. It allocates nothing.
const char* failure_text(const std::exception& failure);
/// Prints why a program ends. On Windows, one that was started by a double click shows a dialog.
void show_failure(const char* program, const char* text);
/// Shows the dialog of `show_failure`, if one is due, and says whether it was.
bool show_failure_dialog(const char* text);
/// Explains the exception that is ending a thread, and aborts.
[[noreturn]] void abort_with_cause();

}  // namespace gridfire
