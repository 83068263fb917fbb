#include <QCoreApplication>
#include <gtest/gtest.h>

int main(int argc, char** argv) {
  // A property tries the same cases on every run, unless RC_PARAMS asks for others.
  if (!qEnvironmentVariableIsSet("RC_PARAMS"))
    qputenv("RC_PARAMS", "seed=22 max_success=60");
  const QCoreApplication application(argc, argv);
  testing::InitGoogleTest(&argc, argv);
  return RUN_ALL_TESTS();
}
