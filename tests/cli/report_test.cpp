#include "tests/support/matchers.h"
#include "tests/support/programs.h"
#include "tests/support/scratch.h"

#include <QRegularExpression>
#include <QUrl>

namespace passlens::test {

namespace {

/// Opens a model's report in Chromium, and returns the object that `script` makes of it. A report
/// has no script, so a page around it does the clicking.
QJsonObject seenInReport(const QString& name, const QByteArray& model, const QByteArray& script) {
  const Scratch scratch;
  runPasslens({"export", scratch.write(name, model), "-o", scratch.filePath("report.html")});
  const QString harness = scratch.write("harness.html", R"(<meta charset="utf-8">
    <iframe src="report.html" width="1366" height="768"></iframe><output></output>
    <script>onload = async () => {
      const page = frames[0].document;
      const all = selector => [...page.querySelectorAll(selector)];
      const shown = selector => all(selector).filter(part => part.checkVisibility())
                                             .map(part => part.textContent).join('\n');
      const click = selector => new Promise(done => {
        page.querySelector(selector).click();
        setTimeout(done, 50);
      });
      const seen = {};)" + script + R"(
      document.querySelector('output').textContent = encodeURIComponent(JSON.stringify(seen));
    };</script>)");
  const Outcome browser = runProgram(
      CHROMIUM, {"--headless", "--no-sandbox", "--disable-gpu", "--disable-dev-shm-usage",
                 "--disable-background-networking", "--host-resolver-rules=MAP * ~NOTFOUND",
                 "--allow-file-access-from-files", "--virtual-time-budget=20000",
                 "--user-data-dir=" + scratch.filePath("profile"), "--dump-dom",
                 QUrl::fromLocalFile(harness).toString()});
  const QString answer = QRegularExpression("<output>(.*)</output>").match(browser.out).captured(1);
  EXPECT_NE(answer, "") << browser.err.toStdString();
  return QJsonDocument::fromJson(QByteArray::fromPercentEncoding(answer.toUtf8())).object();
}

} // namespace

TEST(HtmlReport, ClicksLeadToEachStepsFindingsDiffAndGraph) {
  const QJsonObject seen = seenInReport("model.mlir", example("validation"), R"(
    seen.rows = all('nav .row').length;
    seen.opening = shown('h2');
    await click('header .findings');
    seen.findings = shown('.problem');
    await click('#step-' + all('nav .row').findIndex(row => /tosa-to-linalg-named/.test(row.textContent)));
    seen.heading = shown('h2');
    seen.removed = shown('.removed');
    seen.added = shown('.added');
    await click('#show-graph');
    seen.graph = shown('.pane');)");
  EXPECT_EQ(seen["rows"], 18);
  EXPECT_THAT(seen["opening"].toString(), Has("approximate-math"));
  EXPECT_THAT(seen["findings"].toString(), Has("dilation_y * KH is 9000, over MAX_KERNEL 8192"));
  EXPECT_THAT(seen["heading"].toString(), AllOf(Has("tosa-to-linalg-named"), Not(Has("\n"))));
  EXPECT_THAT(seen["removed"].toString(), Has("tosa.conv2d"));
  EXPECT_THAT(seen["added"].toString(), AllOf(Has("linalg.conv_2d"), Not(Has("tosa.conv2d"))));
  EXPECT_THAT(seen["graph"].toString(), AllOf(Has("linalg.conv_2d"), Not(Has("func.func @main("))));
}

TEST(HtmlReport, TheUsersTextStaysTextAndNothingIsLoaded) {
  const QByteArray markup = "</p></svg><img src=x.png><script>x</script>&amp;{{code}}";
  const QJsonObject seen =
      seenInReport("<img src=y.png> & {{file}}.mlir",
                   "func.func @\"" + markup + "\"() {\n  \"my." + markup + "\"() {note = \"" +
                       markup + "\"} : () -> ()\n  return\n}",
                   R"(
    seen.title = page.title;
    seen.active = all('script, img, link, iframe, object, image, [src]').length;
    seen.outside = all('[href]').filter(link => !link.getAttribute('href').startsWith('#')).length;
    seen.loaded = frames[0].performance.getEntriesByType('resource').length;
    await click('#step-0');
    seen.code = shown('.pane');)");
  EXPECT_THAT(seen["title"].toString(), Has("<img src=y.png> & {{file}}.mlir"));
  EXPECT_EQ(seen["code"].toString().count(markup), 3);
  for (const char* count : {"active", "outside", "loaded"})
    EXPECT_EQ(seen[count], 0) << count;
}

TEST(HtmlReport, ACrashIsReportedWithItsBacktrace) {
  const Outcome outcome = runPasslens({"export", "-", "--format", "html"}, example("crash"));
  EXPECT_EQ(outcome.exitCode, 3);
  EXPECT_THAT(outcome.out, AllOf(Has("badge crashed"), Has("SliceOp::fold")));
}

} // namespace passlens::test
