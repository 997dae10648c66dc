#pragma once

#include <functional>
#include <map>
#include <memory>
#include <vector>

#include "induce/endgame/book/ending_book.hpp"

namespace endlore {

class Adviser;

/// Makes the advisers for sequels, and only one for each, however many books lead to it.
class AdviserPool {
 public:
  using Maker = std::function<std::shared_ptr<Adviser>(EndingBook, AdviserPool&)>;

  explicit AdviserPool(Maker make) : make_(std::move(make)) {}

  std::shared_ptr<Adviser> adviser_for(const Sequel& sequel, Target target);

 private:
  Maker make_;
  std::map<std::tuple<Material, Target, std::shared_ptr<const EndingBook>>, std::shared_ptr<Adviser>> made_;
};

/// Judges the conversions of one book by the advice that follows them.
class Handover {
 public:
  Handover(const Advice& advice, AdviserPool& pool);

  const std::vector<std::shared_ptr<Adviser>>& advisers() const { return advisers_; }

  /// Whether a conversion by either side, which led to this position, reaches goal 0.
  bool accepts(const Position& position) const;
  /// Whether the position allows a capture en passant that does, or else one that does not.
  bool has_en_passant(const Position& position, bool is_accepted) const;

 private:
  Adviser* adviser_for(const Position& position) const;

  Color player_;
  bool is_defence_;
  /// The later books have the colours the other way round.
  bool is_swapped_;
  std::vector<std::shared_ptr<Adviser>> advisers_;
};

}  // namespace endlore
