#include "app/cli/statistics.h"

#include "app/cli/terminal.h"

#include <QJsonArray>

#include <cmath>

namespace passlens::cli {
namespace {

QJsonObject placeOf(const TensorStatistics& tensor) {
  return {{"op", tensor.opName},
          {"line", tensor.subject.source ? tensor.subject.source.line : QJsonValue()}};
}

} // namespace

void describe(QJsonObject& document, const QList<TensorStatistics>& tensors) {
  QJsonArray values;
  for (const TensorStatistics& tensor : tensors) {
    const Distribution& spread = tensor.values;
    const auto ifFinite = [&](double number) {
      return spread.bins.isEmpty() ? QJsonValue() : number;
    };
    QJsonObject value = placeOf(tensor);
    value["type"] = tensor.type;
    value["min"] = ifFinite(spread.minimum);
    value["max"] = ifFinite(spread.maximum);
    value["mean"] = ifFinite(spread.mean);
    value["not_finite"] = spread.nonFinite;
    value["error"] = !tensor.error               ? QJsonValue()
                     : std::isinf(*tensor.error) ? QJsonValue("inf")
                                                 : *tensor.error;
    values += value;
  }
  const TensorStatistics* first = firstNotFinite(tensors);
  document["values"] = values;
  document["first_not_finite"] = first ? placeOf(*first) : QJsonValue();
}

void printStatistics(const QList<TensorStatistics>& tensors) {
  Terminal out(stdout);
  for (const TensorStatistics& tensor : tensors)
    out.write(QString("%1  ").arg(
                  tensor.subject.source ? QString::number(tensor.subject.source.line) : "", 5),
              Style::Faint)
        .write(tensor.opName + "  " + tensor.type + "  ", Style::Bold)
        .write(summaryOf(tensor.values) +
               (tensor.error ? "; off by up to " + brief(*tensor.error) : ""))
        .endLine();
  if (const TensorStatistics* first = firstNotFinite(tensors))
    out.write(QString("The first value that is not finite comes from the %1 of line %2.")
                  .arg(first->opName)
                  .arg(first->subject.source.line),
              Style::Red)
        .endLine();
}

} // namespace passlens::cli
