#pragma once

// The records of a .plrec file. The recorder writes them inside other compilers, so this file is
// C++17 without Qt. Any change to a record needs a new version. docs/compilers.md has the format.

#include "core/model/common/op_id.h"

#include <cstdint>
#include <string_view>
#include <vector>

/// Lists a record's members in the order in which they are stored.
#define PASSLENS_STORED(...)                                                                       \
  template <class Visitor>                                                                         \
  void visit(Visitor& visitor) {                                                                   \
    visitor(__VA_ARGS__);                                                                          \
  }

namespace passlens::plrec {

inline constexpr std::string_view magic{"\x89PLREC\n\0", 8};
inline constexpr int formatVersion = 1;

/// `passlens record` tells the compiler, in these variables, where to write and what to add.
inline constexpr const char* pathVariable = "PASSLENS_RECORDING";
inline constexpr const char* workPathVariable = "PASSLENS_RECORDING_WORK";
/// The value is "FIRST LAST INSTANCE ORDER": the events of a pass run whose IR is wanted.
inline constexpr const char* wantedVariable = "PASSLENS_RECORDING_WANTS";

/// The ops that rewrites make have ids from here on, which hold for one run of a pass.
inline constexpr int firstMadeId = 1 << 30;

using Text = std::string_view;

/// A record inside another, which is decoded only when it is needed. It is empty if it is absent.
struct Blob {
  enum class Compression { None, Zlib, Zstd };

  Compression compression = Compression::None;
  int64_t size = 0;
  Text bytes;
  PASSLENS_STORED(compression, size, bytes)
};

struct Value {
  Text name;
  Text type;
  PASSLENS_STORED(name, type)
};

struct Block {
  int region = 0;
  std::vector<Value> arguments;
  PASSLENS_STORED(region, arguments)
};

/// An op's values are its results, and then the arguments of its blocks.
struct Operand {
  /// The id of the user, less that of the op that has the value.
  int distance = 0;
  int index = 0;
  PASSLENS_STORED(distance, index)
};

struct Op {
  /// In the file, the id and the line are differences from those of the op before.
  int id = 0;
  /// The line is 0 for an op that the printer leaves out.
  int line = 0;
  Text name;
  int depth = 0;
  /// The block and the successors are indices into the blocks of the op around this one.
  int block = 0;
  std::vector<int> successors;
  std::vector<Value> results;
  std::vector<Block> blocks;
  std::vector<Operand> operands;
  /// Two ops of a compilation have the same number if they have the same attributes.
  int attributes = 0;
  int priority = 0;
  /// These are the parts of the location. A place is written like `"net.py":12:8`.
  std::vector<Text> places;
  std::vector<Text> names;
  /// Only a new op has these: the ops that it came from, and its id among the rewrites.
  std::vector<OpId> parents;
  OpId madeAs = OpId::None;
  PASSLENS_STORED(id, line, name, depth, block, successors, results, blocks, operands, attributes,
                  priority, places, names, parents, madeAs)
};

/// An op as its compiler printed it, and all ops in it, in pre-order.
struct Ir {
  Text text;
  std::vector<Op> ops;
  PASSLENS_STORED(text, ops)
};

struct Message {
  Severity severity = Severity::Error;
  Text text;
  OpId op = OpId::None;
  PASSLENS_STORED(severity, text, op)
};

struct Attempt {
  RewriteKind kind = RewriteKind::Pattern;
  Text pattern;
  Text opName;
  PASSLENS_STORED(kind, pattern, opName)
};

struct NamedOp {
  OpId id = OpId::None;
  Text name;
  OpId parent = OpId::None;
  int priority = 0;
  PASSLENS_STORED(id, name, parent, priority)
};

struct Event {
  Attempt attempt;
  OpId op = OpId::None;
  bool isRolledBack = false;
  std::vector<NamedOp> made;
  std::vector<NamedOp> removed;
  std::vector<OpId> changed;
  /// It holds an `Ir`, if that was wanted. There, an op from before the pass has its index in
  /// pre-order for an id, and one that no rewrite made has a negative id.
  Blob after;
  PASSLENS_STORED(attempt, op, isRolledBack, made, removed, changed, after)
};

struct Try {
  Attempt attempt;
  OpId op = OpId::None;
  Text reason;
  int event = -1;
  PASSLENS_STORED(attempt, op, reason, event)
};

struct Rewrites {
  std::vector<Event> events;
  std::vector<Try> tries;
  PASSLENS_STORED(events, tries)
};

struct Tally {
  Attempt attempt;
  int64_t tries = 0;
  int64_t successes = 0;
  int64_t nanoseconds = 0;
  PASSLENS_STORED(attempt, tries, successes, nanoseconds)
};

/// The first record.
struct Command {
  static constexpr int tag = 1;

  std::vector<Text> words;
  Text folder;
  PASSLENS_STORED(words, folder)
};

/// Starts the passes on one op, usually a module.
struct Compilation {
  static constexpr int tag = 2;

  int64_t key = 0;
  Text mlirVersion;
  /// Without hooks, only the tries of patterns are known.
  bool hasHooks = true;
  bool hasTries = true;
  Blob input;
  PASSLENS_STORED(key, mlirVersion, hasHooks, hasTries, input)
};

/// One pass on one op. The runs with the same `order` are one step, and steps follow in that order.
/// It has a part for each level of nesting, each ending in '/', and then the number of the stretch.
struct PassRun {
  static constexpr int tag = 3;
  enum class Role {
    Pass,
    /// What a pass did by itself before it ran another.
    PassSoFar,
    /// The whole module again, after passes on the ops in it.
    Restatement,
    /// What changed while no pass was being watched.
    Outside,
  };

  int64_t compilation = 0;
  Text order;
  /// It sorts the runs of a step by the places of their ops.
  Text instance;
  OpId op = OpId::None;
  Role role = Role::Pass;
  Text name;
  Text options;
  std::vector<Text> nesting;
  bool hasFailed = false;
  /// The pass ran pipelines on other threads, whose rewrites were not seen.
  bool lacksRewrites = false;
  int64_t start = 0;
  int64_t nanoseconds = 0;
  std::vector<Message> messages;
  std::vector<Tally> tallies;
  /// It holds an `Ir`, unless the op is untouched.
  Blob after;
  Blob rewrites;
  PASSLENS_STORED(compilation, order, instance, op, role, name, options, nesting, hasFailed,
                  lacksRewrites, start, nanoseconds, messages, tallies, after, rewrites)
};

/// A pass that never ended.
struct Work {
  int64_t compilation = 0;
  Text order;
  Text name;
  Text scope;
  /// The signal that the pass's own thread got, or 0.
  int signal = 0;
  /// The op's name is empty if the pass has tried no pattern.
  Attempt attempt;
  OpId op = OpId::None;
  bool isUnderWay = false;
  Text lastError;
  PASSLENS_STORED(compilation, order, name, scope, signal, attempt, op, isUnderWay, lastError)
};

/// The last record.
struct Ending {
  static constexpr int tag = 4;

  int exitCode = 0;
  int signal = 0;
  std::vector<Work> unfinished;
  PASSLENS_STORED(exitCode, signal, unfinished)
};

} // namespace passlens::plrec
