#include "core/client/files/document.h"
#include "core/client/files/outputs.h"
#include "tests/support/events.h"
#include "tests/support/matchers.h"
#include "tests/support/scratch.h"

namespace passlens::test {

struct OpenDocument : testing::Test {
  void SetUp() override { ASSERT_TRUE(document.open(path)); }

  Scratch scratch;
  QString path = scratch.write("model.mlir", "first");
  Document document;
};

TEST_F(OpenDocument, FollowsAFileThatIsReplacedAgainAndAgain) {
  for (const char* text : {"second", "third"}) {
    ASSERT_TRUE(writeFile(path, text));
    EXPECT_TRUE(eventually([&] { return document.source().bytes == text; }));
  }
  EXPECT_FALSE(document.isModified());
}

TEST_F(OpenDocument, KeepsEditsOverAChangeOnDisk) {
  document.edit("mine");
  scratch.write("model.mlir", "theirs");
  ASSERT_TRUE(eventually([&] { return document.disk() == Document::Disk::ChangedUnderEdits; }));
  EXPECT_EQ(document.source().bytes, "mine");
  ASSERT_TRUE(document.reload());
  EXPECT_EQ(document.source().bytes, "theirs");
}

TEST_F(OpenDocument, KeepsTheTextOfARemovedFileAndSeesItReturn) {
  QFile::remove(path);
  ASSERT_TRUE(eventually([&] { return document.disk() == Document::Disk::Unreadable; }));
  EXPECT_EQ(document.source().bytes, "first");
  EXPECT_TRUE(document.isModified());
  scratch.write("model.mlir", "back");
  EXPECT_TRUE(eventually([&] { return document.source().bytes == "back"; }));
}

TEST_F(OpenDocument, StaysOpenWhenAnotherCannotBeRead) {
  document.edit("mine");
  EXPECT_FALSE(document.open(scratch.filePath("absent")));
  EXPECT_EQ(document.path(), path);
  EXPECT_EQ(document.source().bytes, "mine");
}

} // namespace passlens::test
