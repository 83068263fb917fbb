#include "core/engine/engine.h"
#include "tests/fuzz/fuzz.h"
#include "tests/fuzz/recording_seed.h"
#include "tests/support/matchers.h"
#include "tests/support/scratch.h"

#include <random>

namespace passlens::test {
namespace {

struct OpenedRecording {
  explicit OpenedRecording(const QByteArray& bytes, std::optional<StepIndex> into = {})
      : engine({.config = {.source = bytes}, .into = into},
               [this](const protocol::FromEngine& message) {
                 if (const auto* step = std::get_if<Step>(&message))
                   steps += *step;
                 if (const auto* list = std::get_if<RewriteList>(&message))
                   rewrites = list->rewrites;
                 if (const auto* end = std::get_if<protocol::RunEnded>(&message);
                     end && end->refusal)
                   refusal = end->refusal->message;
               }) {
    engine.run();
  }
  QByteArray textOf(int step) {
    return std::get<QByteArray>(engine.answer(protocol::AskExport{{step}}));
  }

  QList<Step> steps;
  QList<Rewrite> rewrites;
  QString refusal;
  Engine engine;
};

TEST(RecordingFormat, Version1OpensWhole) {
  OpenedRecording whole(contentOf(CASES "/version1.plrec"));
  ASSERT_EQ(whole.steps.size(), 7);
  EXPECT_THAT(whole.textOf(0), Has("toy.twice %0 : i32"));
  EXPECT_THAT(whole.textOf(6), AllOf(Has("arith.shli"), Has("toy.finished"), Not(Has("@unused"))));
  EXPECT_EQ(whole.steps[6].traced, whole.steps[6].ops);
  EXPECT_EQ(whole.steps[2].diagnostics.value(0).message, "this square stays");
  const auto refusals = std::get<QList<Rewrite>>(
      whole.engine.answer(protocol::AskWhyNot{{1}, {}, whole.steps[2].diagnostics[0].subject.op}));
  EXPECT_EQ(refusals.value(0).refusalText(), "toy::SquareToMultiply: only integers are squared");
  EXPECT_EQ(OpenedRecording(contentOf(CASES "/version1.plrec"), StepIndex{2}).rewrites.size(), 4);
}

TEST(RecordingFormat, ALaterVersionIsRefused) {
  QByteArray later = contentOf(CASES "/version1.plrec");
  later[plrec::magic.size()] = 4;
  EXPECT_THAT(OpenedRecording(later).refusal, Has("format 2, from a later release"));
}

TEST(RecordingFormat, ACutOrDamagedFileOpensAsFarAsItIsWhole) {
  const QByteArray bytes = contentOf(CASES "/version1.plrec");
  OpenedRecording whole(bytes);
  for (qsizetype place = plrec::magic.size() + 1; place < bytes.size(); place += 53) {
    QByteArray damaged = bytes;
    damaged[place] = static_cast<char>(~damaged[place]);
    for (const QByteArray& broken : {bytes.first(place), damaged}) {
      OpenedRecording part(broken);
      EXPECT_THAT(part.steps.isEmpty() ? part.refusal : part.steps[0].diagnostics.value(0).message,
                  Has("cut off"))
          << place;
      for (const Step& step : part.steps)
        EXPECT_TRUE(!step.doubts.ir.isEmpty() ||
                    part.textOf(step.index.value) == whole.textOf(step.index.value))
            << place;
    }
  }
}

TEST(RecordingFormat, WrongFieldsUnderARightChecksumDoNoHarm) {
  const QByteArray seed = fuzz::uncompressed(contentOf(CASES "/version1.plrec"));
  ASSERT_EQ(OpenedRecording(seed).steps.size(), 7);
  std::mt19937 random(seed.size());
  for (int round = 0; round < 1000; ++round) {
    QByteArray mutant = seed;
    for (int change = 0; change <= round % 3; ++change)
      mutant[random() % mutant.size()] = static_cast<char>(random() % 16);
    EXPECT_NO_THROW(fuzz::tryInput(mutant)) << round;
  }
}

} // namespace
} // namespace passlens::test
