#include "tests/support/staging/allocations.hpp"

#include <malloc.h>

#include <cstdlib>
#include <cstring>
#include <new>

gridfire::Allocations& gridfire::allocations_on_thread() {
  thread_local Allocations counts;
  return counts;
}

namespace {

/// Each block ends with the size that was asked for, because malloc rounds sizes up.
void* size_field_of(void* memory) {
#ifdef _WIN32
  const std::size_t block = _msize(memory);
#else
  const std::size_t block = malloc_usable_size(memory);
#endif
  return static_cast<char*>(memory) + block - sizeof(std::size_t);
}

}  // namespace

void* operator new(std::size_t size) {
  void* memory = std::malloc(size + sizeof(size));
  if (memory == nullptr) throw std::bad_alloc();
  std::memcpy(size_field_of(memory), &size, sizeof(size));
  gridfire::Allocations& counts = gridfire::allocations_on_thread();
  ++counts.count;
  counts.bytes_held += static_cast<std::int64_t>(size);
  return memory;
}

void operator delete(void* memory) noexcept {
  if (memory == nullptr) return;
  std::size_t size = 0;
  std::memcpy(&size, size_field_of(memory), sizeof(size));
  gridfire::allocations_on_thread().bytes_held -= static_cast<std::int64_t>(size);
  std::free(memory);
}

void operator delete(void* memory, std::size_t /*size*/) noexcept { operator delete(memory); }
