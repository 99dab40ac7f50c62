#pragma once

#include <cxxabi.h>

#include <cstdlib>
#include <memory>
#include <string>
#include <typeinfo>

namespace tactus {

/// As source code would spell it.
inline std::string readable_name(const std::type_info& type) {
  const std::unique_ptr<char, void (*)(void*)> readable(abi::__cxa_demangle(type.name(), nullptr, nullptr, nullptr),
                                                        std::free);
  return readable ? readable.get() : type.name();
}

}  // namespace tactus
