#include "tests/support/staging/allocations.hpp"

#include <cstdlib>
#include <new>

// The linker marks where the program's own code begins and ends.
extern "C" const char __executable_start[], etext[];

gridfire::Allocations& gridfire::allocations_on_thread() {
  thread_local Allocations counts;
  return counts;
}

void* operator new(std::size_t size) {
  const void* caller = __builtin_return_address(0);
  gridfire::Allocations& counts = gridfire::allocations_on_thread();
  ++(caller >= __executable_start && caller < etext ? counts.ours : counts.in_shared_libraries);
  void* memory = std::malloc(size);
  if (memory == nullptr) throw std::bad_alloc();
  return memory;
}

void operator delete(void* memory) noexcept { std::free(memory); }
void operator delete(void* memory, std::size_t /*size*/) noexcept { std::free(memory); }
