#include "tests/properties/networks.h"
#include "tests/support/defined_programs.h"
#include "tests/support/draw.h"
#include "tests/support/programs.h"

#include <gtest/gtest.h>
#include <rapidcheck/gtest.h>

namespace passlens::test {
namespace {

void checkIsNotBlamed(const QByteArray& source, const QString& pipeline) {
  const Outcome outcome = runPasslens(
      {"blame", "-", "--pipeline", pipeline, "--seed", QString::number(drawBetween(0, 999))},
      source);
  RC_LOG() << source.toStdString() << pipeline.toStdString() << '\n'
           << (outcome.out + outcome.err).toStdString();
  RC_ASSERT(outcome.exitCode == 0);
}

} // namespace

RC_GTEST_PROP(Blame, NeverAccusesASoundPipeline, ()) {
  const QByteArray source = definedProgram(drawBetween);
  checkIsNotBlamed(source, soundPipeline(drawBetween).join(','));
}

RC_GTEST_PROP(Blame, NeverAccusesTheLoweringOfANetwork, ()) {
  checkIsNotBlamed(drawNetwork(), "default");
}

} // namespace passlens::test
