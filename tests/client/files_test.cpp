#include "core/client/files/files.h"
#include "core/client/files/outputs.h"
#include "tests/support/matchers.h"
#include "tests/support/scratch.h"

namespace passlens::test {

TEST(Files, AMarkedEncodingIsReadAsTextAndWrittenBackAsItWas) {
  const Scratch scratch;
  for (const QByteArray& saved :
       {QByteArray::fromHex("efbbbf61c3a9"), QByteArray::fromHex("fffe6100e900"),
        QByteArray::fromHex("feff006100e9")}) {
    const auto source = readSource(scratch.write("a.mlir", saved));
    ASSERT_TRUE(source);
    EXPECT_EQ(source->bytes, "aé");
    EXPECT_EQ(source->encoded(), saved);
  }
}

TEST(Files, AnErrorNamesTheFileAndTheCause) {
  const Scratch scratch;
  EXPECT_THAT(readSource(scratch.filePath("absent")).error().message,
              AllOf(Has("absent"), Has("No such file")));
  EXPECT_THAT(readSource(scratch.path()).error().message, Has("it is a folder"));
  EXPECT_THAT(writeFile(scratch.filePath("no/such/folder"), "x").error().message,
              Has("No such file"));
}

TEST(Files, ALargeFileStaysAsItWasRead) {
  const Scratch scratch;
  const QByteArray text = QByteArray("// 0123456789abc\n").repeated(1'200'000);
  const QString path = scratch.write("large.mlir", text);
  const auto source = readSource(path);
  QFile file(path);
  ASSERT_TRUE(source && file.open(QIODevice::ReadWrite) && file.write("other") && file.flush());
  EXPECT_TRUE(source->bytes == text);
  ASSERT_TRUE(file.resize(0));
  EXPECT_TRUE(source->bytes == text);
}

TEST(Files, ALogThatWasNotCopiedIsNotSavedOnceItHasChanged) {
  const Scratch scratch;
  const QString path = scratch.write("huge.log", "// -----// IR Dump After CSE (cse) //----- //\n");
  ASSERT_TRUE(QFile::resize(path, 3LL << 30));
  const auto source = readSource(path);
  ASSERT_TRUE(source && source->isInPlace && QFile::resize(path, 0));
  EXPECT_THAT(writeFile(scratch.filePath("copy"), source->bytes).error().message,
              Has("has changed"));
  EXPECT_FALSE(QFile::exists(scratch.filePath("copy")));
}

TEST(Files, AFilePastTheLimitIsRefusedUnread) {
  const Scratch scratch;
  const QString path = scratch.write("sparse.mlir", "");
  ASSERT_TRUE(QFile::resize(path, 3LL << 30));
  EXPECT_THAT(readSource(path).error().message, Has("limit of 2 GiB"));
}

} // namespace passlens::test
