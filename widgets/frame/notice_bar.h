#pragma once

#include "core/model/common/diagnostic.h"
#include "core/model/common/result.h"
#include "core/model/common/words.h"

#include <QWidget>

#include <functional>
#include <map>

namespace passlens {

struct Notice {
  struct Offer {
    QString title;
    std::function<void()> take;
  };
  Severity severity;
  QString text;
  QList<Offer> offers;
  /// Choices are shown as a drop-down list, for when buttons would not fit.
  QList<Offer> choices;
  int chosen = 0;
};

inline Notice noticeOf(const Error& error) {
  return {Severity::Error, sentence(error.message)};
}

/// Messages that appear in place, above the views, each with what can be done about it.
class NoticeBar : public QWidget {
  Q_OBJECT

public:
  NoticeBar();

  /// Replaces any notice on the same topic.
  void post(const QString& topic, const Notice& notice);
  void withdraw(const QString& topic);
  QString textOf(const QString& topic) const;
  /// Gives the keyboard to the first control of the latest notice. Tab goes on from there.
  void focusLatest();

private:
  std::map<QString, QWidget*> rows_;
};

} // namespace passlens
