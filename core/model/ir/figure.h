#pragma once

#include "core/model/common/diagnostic.h"

#include <QStringList>

#include <optional>
#include <variant>

namespace passlens {

/// The role of a part of a figure, from which a theme chooses its colour.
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
  /// An element has the same name wherever in the figure it is drawn.
  QString name;
  /// These name the elements that this one is computed from, and give the formula.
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
  /// Later spans are drawn over earlier ones.
  QList<Span> spans;
  PASSLENS_FIELDS(Track, caption, spans)
};

/// A ruler draws its tracks to one scale, from 0 to `length`.
struct Ruler {
  double length = 1;
  QList<Track> tracks;
  /// The mark shows a limit. Without one, the ruler's units are elements.
  std::optional<double> mark;
  PASSLENS_FIELDS(Ruler, length, tracks, mark)
};

using Block = std::variant<Paragraph, QList<Grid>, Ruler>;

/// What one stage does to one op, before any choice of width or colours.
struct Figure {
  /// The stage is named as in the default pipeline, for example "pad-folding".
  QString stage;
  QString title;
  /// The step that the figure is about.
  StepIndex step;
  OpId op = OpId::None;
  QList<Block> blocks;

  void say(const QString& text, Paragraph::Role role = Paragraph::Role::Prose) {
    blocks += Paragraph{text, role};
  }
  void heading(const QString& text) { say(text, Paragraph::Role::Heading); }
  /// Adds the sentence `right` if the condition holds, and otherwise `wrong`.
  void judge(bool holds, const QString& right, const QString& wrong) {
    say(holds ? right : wrong, holds ? Paragraph::Role::Right : Paragraph::Role::Wrong);
  }

  /// Returns the cells that have a formula, in the order of the blocks.
  std::vector<const Cell*> pointableCells() const;
  /// Returns the cell of the last grid that has the most sources, or null.
  const Cell* richestCell() const;
  /// Returns the figure's paragraphs and the captions of its tracks.
  QList<Paragraph> paragraphs() const;
  bool showsFault() const;

  PASSLENS_FIELDS(Figure, stage, title, step, op, blocks)
};

/// Returns the index of the figure that is most relevant to `op` in a step of `stage`.
qsizetype fittestFigure(const QList<Figure>& figures, StepIndex step, const QString& stage,
                        OpId op);

} // namespace passlens
