#pragma once

#include "core/model/diagnostic.h"

#include <QStringList>

#include <optional>
#include <variant>

namespace passlens {

/// What a part of a figure is, from which a theme takes its colour.
enum class Ink { Data, Padding, Chosen, Wrong, Dropped, Phase };

struct Paragraph {
  enum class Role { Prose, Heading, Code, Right, Wrong };
  QString text;
  Role role = Role::Prose;
  /// The op to select on a click.
  Subject subject;
  PASSLENS_FIELDS(Paragraph, text, role, subject)
};

/// One element of a tensor.
struct Cell {
  QString text;
  Ink ink = Ink::Data;
  int phase = 0;
  /// The same wherever in the figure the element is drawn.
  QString name;
  /// The names of the elements that make it, and how they do.
  QStringList sources;
  QString formula;
  PASSLENS_FIELDS(Cell, text, ink, phase, name, sources, formula)
};

struct Grid {
  QString caption;
  int columns = 1;
  QList<Cell> cells;
  PASSLENS_FIELDS(Grid, caption, columns, cells)
};

struct Span {
  double from = 0;
  double to = 0;
  Ink ink = Ink::Data;
  QString text;
  PASSLENS_FIELDS(Span, from, to, ink, text)
};

struct Track {
  Paragraph caption;
  /// Later ones cover earlier ones.
  QList<Span> spans;
  PASSLENS_FIELDS(Track, caption, spans)
};

/// Tracks to one scale, from 0 to `length`.
struct Ruler {
  double length = 1;
  QList<Track> tracks;
  /// A limit. Without one, the units are elements.
  std::optional<double> mark;
  PASSLENS_FIELDS(Ruler, length, tracks, mark)
};

using Block = std::variant<Paragraph, QList<Grid>, Ruler>;

/// What one stage does to one op, before any choice of width or colours.
struct Figure {
  /// As in the default pipeline: "pad-folding".
  QString stage;
  QString title;
  /// The step that it is about.
  StepIndex step;
  OpId op = OpId::None;
  QList<Block> blocks;

  void say(const QString& text, Paragraph::Role role = Paragraph::Role::Prose) {
    blocks += Paragraph{text, role};
  }
  void heading(const QString& text) { say(text, Paragraph::Role::Heading); }
  /// One sentence or the other.
  void judge(bool holds, const QString& right, const QString& wrong) {
    say(holds ? right : wrong, holds ? Paragraph::Role::Right : Paragraph::Role::Wrong);
  }

  /// Those that have a formula, in the order of the blocks.
  std::vector<const Cell*> pointableCells() const;
  /// Of the last grid, the one with the most sources, which shows the most. It may be null.
  const Cell* richestCell() const;
  /// Its paragraphs, and the captions of its tracks.
  QList<Paragraph> paragraphs() const;
  bool showsFault() const;

  PASSLENS_FIELDS(Figure, stage, title, step, op, blocks)
};

/// The index of the figure that says most to somebody who looks at `op` in a step of `stage`.
qsizetype fittestFigure(const QList<Figure>& figures, StepIndex step, const QString& stage,
                        OpId op);

} // namespace passlens
