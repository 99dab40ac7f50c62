#pragma once

#include <functional>
#include <string_view>

namespace tactus {

/// How much a message matters.
enum class Severity {
  info,     ///< Worth knowing.
  warning,  ///< Something is wrong, and the run goes on.
  error,    ///< Something failed.
};

/// Where messages go: standard error, or a function of the caller's. A small value; copies share nothing else.
class Log {
 public:
  /// Receives one message, as one line with no line end. Control characters in it are escaped.
  using Sink = std::function<void(Severity, std::string_view)>;

  /// Logs to standard error.
  Log() = default;
  /// Logs to `sink`.
  explicit Log(Sink sink) : sink_(std::move(sink)) {}

  /// Logs something worth knowing.
  void info(std::string_view message) const { write(Severity::info, message); }
  /// Logs a problem that the run survives.
  void warn(std::string_view message) const { write(Severity::warning, message); }
  /// Logs a failure.
  void error(std::string_view message) const { write(Severity::error, message); }

 private:
  void write(Severity severity, std::string_view message) const;

  Sink sink_;
};

}  // namespace tactus
