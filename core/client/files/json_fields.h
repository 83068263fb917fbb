#pragma once

#include "core/model/common/ids.h"
#include "core/model/common/result.h"

#include <QJsonArray>
#include <QJsonObject>

#include <optional>

namespace passlens {

// A stored type lists its fields once, as `nameFields(auto& fields, T& value)`, which calls
// `fields("name", value.member)` for each. The two classes here are such `fields`.

/// Stores an enum as one of `names`.
template <class Enum>
struct Named {
  Enum& value;
  QStringList names;
};

/// Stores bytes as a string if they are UTF-8, so that people and diffs can read them.
struct Bytes {
  QByteArray& value;
};

class JsonWriter {
public:
  template <class T>
  static QJsonObject objectOf(T value) {
    JsonWriter writer;
    nameFields(writer, value);
    return writer.object_;
  }

  void operator()(const char* name, const auto& value) { object_[name] = json(value); }
  void require(bool /*holds*/, const char* /*name*/, const QString& /*cause*/) {}

private:
  template <class T>
  static QJsonValue json(const T& value) {
    if constexpr (std::is_constructible_v<QJsonValue, T>)
      return value;
    else
      return objectOf(value);
  }
  /// JSON's numbers hold only 53 bits for most readers.
  static QJsonValue json(const quint64& number) { return QString::number(number); }
  static QJsonValue json(const StepIndex& step) { return step.value; }
  static QJsonValue json(const OpId& op) { return static_cast<int>(op); }
  static QJsonValue json(const Bytes& bytes) {
    const QString text = QString::fromUtf8(bytes.value.constData(), bytes.value.size());
    if (text.toUtf8() == bytes.value)
      return text;
    return QJsonObject{{"base64", QString(bytes.value.toBase64())}};
  }
  template <class Enum>
  static QJsonValue json(const Named<Enum>& choice) {
    return choice.names[static_cast<int>(choice.value)];
  }
  template <class T>
  static QJsonValue json(const std::optional<T>& optional) {
    return optional ? json(*optional) : QJsonValue();
  }
  template <class T>
  static QJsonValue json(const QList<T>& list) {
    QJsonArray array;
    for (const T& element : list)
      array += json(element);
    return array;
  }

  QJsonObject object_;
};

/// A field that is missing keeps its value, and one that is unknown is passed over.
class JsonReader {
public:
  template <class T>
  static Result<T> valueOf(const QJsonObject& object) {
    JsonReader reader;
    T value;
    reader.read(object, value);
    return reader.error_ ? Result<T>(*reader.error_) : value;
  }

  void operator()(const char* name, auto&& value) {
    if (object_.contains(name))
      readPart('.' + QString(name), object_.value(name), value);
  }
  void require(bool holds, const char* name, const QString& cause) {
    if (!holds && !error_)
      error_ = Error{(place_ + (*name ? "." : "") + name).mid(1) + ' ' + cause};
  }

private:
  void expect(bool holds, const QString& kind) { require(holds, "", "must be " + kind); }
  void readPart(const QString& part, const QJsonValue& json, auto& value) {
    const QString outer = std::exchange(place_, place_ + part);
    read(json, value);
    place_ = outer;
  }

  template <class T>
  void read(const QJsonValue& json, T& value) {
    expect(json.isObject(), "an object");
    const QJsonObject outer = std::exchange(object_, json.toObject());
    nameFields(*this, value);
    object_ = outer;
  }
  void read(const QJsonValue& json, bool& flag) {
    expect(json.isBool(), "true or false");
    flag = json.toBool();
  }
  void read(const QJsonValue& json, int& number) {
    number = json.toInt(-1);
    expect(number >= 0, "a whole number, not below 0");
  }
  void read(const QJsonValue& json, double& number) {
    number = json.toDouble(-1);
    expect(number >= 0, "a number, not below 0");
  }
  void read(const QJsonValue& json, quint64& number) {
    bool isNumber = false;
    number = json.toString().toULongLong(&isNumber);
    expect(isNumber, "a string of digits");
  }
  void read(const QJsonValue& json, QString& text) {
    expect(json.isString(), "a string");
    text = json.toString();
  }
  void read(const QJsonValue& json, StepIndex& step) { read(json, step.value); }
  void read(const QJsonValue& json, OpId& op) {
    op = OpId{json.toInt(-2)};
    expect(op >= OpId::None, "a whole number, not below -1");
  }
  void read(const QJsonValue& json, Bytes& bytes) {
    const auto decoded = QByteArray::fromBase64Encoding(json["base64"].toString().toLatin1(),
                                                        QByteArray::AbortOnBase64DecodingErrors);
    expect(json.isString() || (json["base64"].isString() && decoded),
           "a string, or an object with base64");
    bytes.value = json.isString() ? json.toString().toUtf8() : *decoded;
  }
  template <class Enum>
  void read(const QJsonValue& json, Named<Enum>& choice) {
    const qsizetype index = choice.names.indexOf(json.toString());
    expect(index >= 0, "one of " + choice.names.join(", "));
    choice.value = static_cast<Enum>(std::max<qsizetype>(index, 0));
  }
  template <class T>
  void read(const QJsonValue& json, std::optional<T>& optional) {
    if (!json.isNull())
      read(json, optional.emplace());
  }
  template <class T>
  void read(const QJsonValue& json, QList<T>& list) {
    expect(json.isArray(), "a list");
    list.clear();
    for (const QJsonValue element : json.toArray()) {
      const QString part = QString("[%1]").arg(list.size());
      readPart(part, element, list.emplaceBack());
    }
  }

  QJsonObject object_;
  QString place_;
  std::optional<Error> error_;
};

} // namespace passlens
