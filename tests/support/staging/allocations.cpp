#include "tests/support/staging/allocations.hpp"

#include <cstdlib>
#include <new>

std::int64_t& gridfire::allocations_on_thread() {
  thread_local std::int64_t count = 0;
  return count;
}

void* operator new(std::size_t size) {
  ++gridfire::allocations_on_thread();
  void* memory = std::malloc(size);
  if (memory == nullptr) throw std::bad_alloc();
  return memory;
}

void operator delete(void* memory) noexcept { std::free(memory); }
void operator delete(void* memory, std::size_t /*size*/) noexcept { std::free(memory); }
