#pragma once

#include "core/model/common/fields.h"

#include <QString>

#include <utility>
#include <variant>

namespace passlens {

/// Who is at fault. The values are the command line's exit codes.
enum class Fault { Ir = 1, Request = 2, Engine = 3 };

struct Error {
  QString message;
  Fault fault = Fault::Request;
  PASSLENS_FIELDS(Error, message, fault)
};

/// A value, or the reason that there is none.
template <class T = std::monostate>
class [[nodiscard]] Result {
public:
  Result() = default;
  Result(T value) : state_(std::move(value)) {}
  Result(Error error) : state_(std::move(error)) {}

  explicit operator bool() const { return state_.index() == 0; }
  T& operator*() { return std::get<0>(state_); }
  const T& operator*() const { return std::get<0>(state_); }
  T* operator->() { return &**this; }
  const T* operator->() const { return &**this; }
  const Error& error() const { return std::get<1>(state_); }

private:
  std::variant<T, Error> state_;
};

} // namespace passlens
