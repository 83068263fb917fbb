#pragma once

// A number is a zigzag LEB128. A list is its size and its elements. A text is its size and its
// bytes, or, if the record had it before, the negative of its number there. This file is C++17.

#include "core/model/recording/records.h"

#include <string>
#include <type_traits>
#include <unordered_map>

namespace passlens::plrec {

class Encoder {
public:
  template <class... Values>
  void operator()(Values&... values) {
    (put(values), ...);
  }
  std::string take() { return std::move(bytes_); }

private:
  void putNumber(int64_t number) {
    uint64_t bits = (static_cast<uint64_t>(number) << 1) ^ static_cast<uint64_t>(number >> 63);
    for (; bits > 0x7f; bits >>= 7)
      bytes_ += static_cast<char>(bits | 0x80);
    bytes_ += static_cast<char>(bits);
  }
  void put(Text& text) {
    const auto [known, isNew] = texts_.try_emplace(text, texts_.size() + 1);
    putNumber(isNew ? static_cast<int64_t>(text.size()) : -known->second);
    if (isNew)
      bytes_ += text;
  }
  template <class T>
  void put(std::vector<T>& list) {
    putNumber(static_cast<int64_t>(list.size()));
    for (T& element : list)
      put(element);
  }
  template <class T>
  void put(T& value) {
    if constexpr (std::is_class_v<T>)
      value.visit(*this);
    else
      putNumber(static_cast<int64_t>(value));
  }

  std::string bytes_;
  std::unordered_map<Text, int64_t> texts_;
};

/// Accepts any bytes. The texts that it gives point into them.
class Decoder {
public:
  explicit Decoder(Text bytes) : rest_(bytes) {}

  template <class... Values>
  void operator()(Values&... values) {
    (get(values), ...);
  }
  bool hasFailed() const { return hasFailed_; }
  Text rest() const { return rest_; }

private:
  int64_t getNumber() {
    uint64_t bits = 0;
    for (int shift = 0; shift < 64 && !rest_.empty(); shift += 7) {
      const auto byte = static_cast<uint8_t>(rest_.front());
      rest_.remove_prefix(1);
      bits |= static_cast<uint64_t>(byte & 0x7f) << shift;
      if (byte < 0x80)
        return static_cast<int64_t>((bits >> 1) ^ (0 - (bits & 1)));
    }
    hasFailed_ = true;
    return 0;
  }
  void get(Text& text) {
    const int64_t size = getNumber();
    const auto bits = static_cast<uint64_t>(size);
    hasFailed_ |= size < 0 ? 0 - bits > texts_.size() : bits > rest_.size();
    if (hasFailed_)
      return;
    text = size < 0 ? texts_[-size - 1] : texts_.emplace_back(rest_.substr(0, size));
    rest_.remove_prefix(size < 0 ? 0 : size);
  }
  template <class T>
  void get(std::vector<T>& list) {
    for (int64_t left = getNumber(); left > 0 && !hasFailed_; --left)
      get(list.emplace_back());
  }
  template <class T>
  void get(T& value) {
    if constexpr (std::is_class_v<T>)
      value.visit(*this);
    else
      value = static_cast<T>(getNumber());
  }

  Text rest_;
  std::vector<Text> texts_;
  bool hasFailed_ = false;
};

/// FNV-1a, which needs no library in the compiler that is recorded.
inline int64_t checksumOf(Text bytes) {
  uint32_t hash = 0x811c9dc5;
  for (const char byte : bytes)
    hash = (hash ^ static_cast<uint8_t>(byte)) * 0x01000193;
  return hash;
}

template <class... Values>
std::string encoded(Values... values) {
  Encoder encoder;
  encoder(values...);
  return encoder.take();
}

/// A frame is a record's tag, its checksum and its bytes as a text.
template <class Record>
std::string frameOf(Record record) {
  const std::string bytes = encoded(std::move(record));
  return encoded(Record::tag, checksumOf(bytes), Text(bytes));
}

} // namespace passlens::plrec
