#include "core/render/colours.h"

#include <cmath>
#include <map>
#include <numeric>

namespace passlens {

const Theme lightTheme{.window = 0xf3f4f6,
                       .base = 0xffffff,
                       .raised = 0xe6e8ec,
                       .border = 0xd3d7de,
                       .text = 0x1f2430,
                       .faint = 0x667085,
                       .accent = 0x2563eb,
                       .selection = 0xd9e6fd,
                       .error = 0xcc2430,
                       .warning = 0xb05a00,
                       .good = 0x1a7f45,
                       .comment = 0x737d8c,
                       .string = 0x9a4a12,
                       .number = 0x0b7061,
                       .value = 0x1f2430,
                       .type = 0x5b6b8c,
                       .symbol = 0x8a3ab9,
                       .dialects = {0x1d5fd6, 0x8b35c9, 0x0b7f74, 0xb4530a, 0xc02670, 0x4b7a0c,
                                    0x0a7497, 0x8a6a00, 0x5549d6, 0x57606f}};

const Theme darkTheme{.window = 0x21252d,
                      .base = 0x181b21,
                      .raised = 0x2f3540,
                      .border = 0x3a414e,
                      .text = 0xdde2ea,
                      .faint = 0x939dae,
                      .accent = 0x6ea2ff,
                      .selection = 0x263a5e,
                      .error = 0xff7b7f,
                      .warning = 0xf0b050,
                      .good = 0x5fcf8e,
                      .comment = 0x7f8999,
                      .string = 0xe2a878,
                      .number = 0x6fd3bf,
                      .value = 0xdde2ea,
                      .type = 0x93a5c9,
                      .symbol = 0xd5a2f5,
                      .dialects = {0x74aaff, 0xcb9bf7, 0x4fd1c0, 0xf5a35c, 0xf58ab9, 0xa3d165,
                                   0x5cc6ec, 0xdcc25a, 0xa5a0ff, 0xaab3c2}};

QColor Theme::tint(const QColor& colour, float strength) const {
  return QColor::fromRgbF(std::lerp(base.redF(), colour.redF(), strength),
                          std::lerp(base.greenF(), colour.greenF(), strength),
                          std::lerp(base.blueF(), colour.blueF(), strength));
}

int dialectColourIndex(std::string_view dialect) {
  static const std::map<std::string_view, int> usual{
      {"tosa", 0}, {"linalg", 1}, {"tensor", 2},  {"arith", 3},  {"math", 4},
      {"scf", 5},  {"cf", 5},     {"memref", 6},  {"affine", 7}, {"vector", 7},
      {"llvm", 8}, {"func", 9},   {"builtin", 9}, {"", 9}};
  const auto found = usual.find(dialect);
  return found != usual.end()
             ? found->second
             : static_cast<int>(std::accumulate(dialect.begin(), dialect.end(), 0U) % 9);
}

} // namespace passlens
