#pragma once

#include "core/model/ir/op_details.h"

#include <QWidget>

namespace passlens {

/// The bins of a distribution, over its least and greatest value.
class Histogram : public QWidget {
  Q_OBJECT

public:
  explicit Histogram(Distribution values = {});

  void setValues(Distribution values, const QString& caption = {});
  QSize sizeHint() const override { return {200, 76}; }

protected:
  void paintEvent(QPaintEvent* event) override;

private:
  Distribution values_;
  QString caption_;
};

} // namespace passlens
