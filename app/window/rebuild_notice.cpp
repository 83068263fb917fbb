#include "app/window/rebuild_notice.h"

#include "app/window/views.h"
#include "core/client/analysis/run_comparison.h"

#include <QFileInfo>

namespace passlens {

void postRebuildNotices(Workbench& workbench, NoticeBar& notices, Views& views) {
  const auto comparing = std::make_shared<Job>();
  QObject::connect(&workbench.passes(), &Timeline::restarted, &notices, [&notices, comparing] {
    comparing->cancel();
    notices.withdraw("rebuilt");
  });
  QObject::connect(
      &workbench, &Workbench::rebuilt, &notices,
      [&, comparing](const std::shared_ptr<Session>& before, const QString& path) {
        const auto compare = [&views, before] {
          views.compare->keep(before);
          views.reveal(views.compare);
        };
        if (views.compare->isVisible())
          compare();
        comparing->start(
            compareRuns({before, workbench.passes().session()}),
            [&notices, compare, path](const Result<RunComparison>& comparison) {
              if (comparison)
                notices.post("rebuilt", {Severity::Remark,
                                         QFileInfo(path).fileName() +
                                             " was rebuilt. A is the last build, and B this one. " +
                                             comparison->description(),
                                         {{"Compare the builds", compare}}});
            });
      });
}

} // namespace passlens
