#include "tests/support/staging/allocations.hpp"

#include <malloc.h>

#include <cstdlib>
#include <new>

gridfire::Allocations& gridfire::allocations_on_thread() {
  thread_local Allocations counts;
  return counts;
}

void* operator new(std::size_t size) {
  gridfire::Allocations& counts = gridfire::allocations_on_thread();
  ++counts.count;
  void* memory = std::malloc(size);
  if (memory == nullptr) throw std::bad_alloc();
  counts.bytes_held += static_cast<std::int64_t>(malloc_usable_size(memory));
  return memory;
}

void operator delete(void* memory) noexcept {
  gridfire::allocations_on_thread().bytes_held -= static_cast<std::int64_t>(malloc_usable_size(memory));
  std::free(memory);
}

void operator delete(void* memory, std::size_t /*size*/) noexcept { operator delete(memory); }
