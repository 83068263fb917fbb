#include "core/engine/serve/server.h"

#include <QByteArray>

#include <cstdio>

int main(int argc, char** argv) {
  if (argc != 3) {
    std::fputs("passlens-engine is started by passlens, and is of no use alone.\n", stderr);
    return 2;
  }
  passlens::serve(QByteArray(argv[1]).toInt(), QByteArray(argv[2]).toInt());
}
