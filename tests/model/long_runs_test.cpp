#include "core/model/text/long_runs.h"
#include "core/model/text/page.h"
#include "tests/support/matchers.h"

#include <rapidcheck/gtest.h>

namespace passlens::test {

TEST(LongRuns, WeightsShrinkAndTheRestOfTheLineKeepsItsPlace) {
  const QByteArray line = "%w = x.const dense<\"0x" + QByteArray(1 << 20, 'A') + "\"> : oops";
  LongRuns runs;
  const QByteArray shown = runs.shorten(viewOf(line));
  EXPECT_LT(shown.size(), 120);
  EXPECT_EQ(runs.shownColumn(viewOf(shown), line.indexOf("oops") + 1), shown.indexOf("oops") + 1);
  EXPECT_EQ(runs.shownColumn(viewOf(shown), 5000), shown.indexOf(LongRuns::standInOf(0)) + 1);
  EXPECT_EQ(runs.shownColumn(viewOf(shown), 6), 6);
}

TEST(LongRuns, AnyOtherHugeLineIsCutToo) {
  EXPECT_LT(LongRuns().shorten(viewOf(QByteArray(1 << 20, 'z') + "\nend")).size(), 101'000);
}

RC_GTEST_PROP(LongRuns, AnyTextComesBackWhole, ()) {
  const auto parts = *rc::gen::container<std::vector<QByteArray>>(
      rc::gen::element(QByteArray(1500, '7'), QByteArray("1.5, ").repeated(300),
                       QByteArray(60'000, 'z'), QByteArray("\n"), QByteArray("\r\n"),
                       QByteArray("é"), QByteArray("\xF3"), LongRuns::standInOf(0)));
  const QByteArray text = QByteArrayList(parts.begin(), parts.end()).join();
  LongRuns runs;
  const QByteArray shown = runs.shorten(viewOf(text));
  RC_ASSERT(shown.count('\n') == text.count('\n'));
  RC_ASSERT(runs.restore(viewOf(shown)) == text);
}

} // namespace passlens::test
