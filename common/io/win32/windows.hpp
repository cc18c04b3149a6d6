#pragma once

// Only this folder includes the system's headers, which define macros with common names.

// clang-format off
#include <winsock2.h>
#include <ws2tcpip.h>
#include <windows.h>
// clang-format on
