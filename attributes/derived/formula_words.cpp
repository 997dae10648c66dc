#include "attributes/derived/formula_words.hpp"

#include <fmt/core.h>

#include "attributes/attribute.hpp"
#include "solver/base/text.hpp"

namespace endlore {
namespace {

constexpr int unbounded = 1000;

class Speaker {
 public:
  explicit Speaker(Material material) : material_(material) {}

  /// That a gauge has a value in the interval.
  std::string bound(const Gauge& gauge, Interval interval) const {
    const Wording wording = wording_of(gauge);
    interval = {std::max(interval.low, wording.values.low), std::min(interval.high, wording.values.high)};
    if (interval == wording.values) return "the men are on the board";
    if (interval.low > interval.high) return "the impossible happens";
    const Template worded = template_for(wording, interval);
    return filled(with_alternative(worded.sentence, worded.is_affirmed), gauge);
  }

  std::string comparison(Inequality inequality, bool is_equation) const {
    if (std::ranges::all_of(inequality.more, is_turn))
      return sum_against(inequality.less, is_equation ? "equals" : "is at most", inequality.more,
                         -inequality.margin);
    const bool is_strict =
        inequality.margin == 1 && !is_equation && !std::ranges::all_of(inequality.less, is_turn);
    inequality.margin -= is_strict ? 1 : 0;
    return sum_against(inequality.more,
                       is_equation ? "equals"
                       : is_strict ? "is more than"
                                   : "is at least",
                       inequality.less, inequality.margin);
  }

 private:
  static bool is_turn(const Gauge& gauge) { return gauge.kind() == Gauge::Turn; }

  static Wording wording_of(const Gauge& gauge) {
    constexpr Interval from_zero{0, unbounded};
    const bool is_pawn = gauge.man().role == Pawn;
    switch (gauge.kind()) {
      case Gauge::Moves:
        return counted(
            "{a} is # from {b}", "square", {gauge.locus().kind == Locus::Man ? 1 : 0, unbounded},
            gauge.locus().kind == Locus::Man ? "{a} [is|is not] next to {b}" : "{a} [is|is not] on {b}");
      case Gauge::Files:
        return counted("{a} is # from {b}", "file", from_zero, "{a} [is|is not] on the file of {b}");
      case Gauge::Ranks:
        return counted("{a} is # from {b}", "rank", from_zero, "{a} [is|is not] on the rank of {b}");
      case Gauge::Ahead: return offset_wording(gauge.locus().man.role == Pawn);
      case Gauge::ToGo:
        return is_pawn ? counted("{a} is # from promoting", "rank", from_zero)
                       : counted("{a} is # from {E}'s back rank", "rank", from_zero,
                                 "{a} [is|is not] on {E}'s back rank");
      case Gauge::Rank:
        return counted(
            "the rank of {a}, counted from {A}'s side, is #", "", {is_pawn ? 2 : 1, unbounded},
            is_pawn ? "{a} [is|is not] on its starting rank" : "{a} [is|is not] on {A}'s back rank");
      case Gauge::Side:
        return counted("{a} is # from the side of the board", "file", from_zero,
                       is_pawn ? "{a} [is|is not] a rook's pawn" : "{a} [is|is not] on a rook's file");
      case Gauge::Turn: return yes_no("[{A}|{E}] is to move");
    }
    return {};
  }

  static Wording offset_wording(bool is_from_pawn) {
    Wording wording{.form = Wording::Offset,
                    .sentence = "{a} is # {b}",
                    .values = {-unbounded, unbounded},
                    .unit = "rank"};
    wording.words = {is_from_pawn ? "behind" : "nearer to {B}'s back rank than", "level with",
                     is_from_pawn ? "ahead of" : "further from {B}'s back rank than"};
    return wording;
  }

  std::string noun_for(const Gauge& gauge) const {
    constexpr std::array nouns{"{a}'s distance from {b}",
                               "{a}'s distance in files from {b}",
                               "{a}'s distance in ranks from {b}",
                               "the ranks by which {a} is further from {B}'s back rank than {b}",
                               "the number of ranks that {a} has to go",
                               "the rank of {a}, counted from {A}'s side,",
                               "{a}'s distance from the side of the board"};
    return filled(nouns.at(gauge.kind()), gauge);
  }

  std::string filled(std::string text, const Gauge& gauge) const {
    const auto [kind, other] = gauge.locus();
    const std::string owner = noun_of(material_, other, "a");
    const bool has_one_pawn = material_.count({~other.color, Pawn}) == 0;
    const std::array places{owner, "the square two ahead of " + owner,
                            has_one_pawn ? "the queening square" : owner + "'s queening square",
                            owner + "'s path"};
    replace_all(text, "{a}", noun_of(material_, gauge.man(), "a"));
    replace_all(text, "{b}", places.at(kind));
    replace_all(text, "{A}", name_of(gauge.man().color));
    replace_all(text, "{E}", name_of(~gauge.man().color));
    replace_all(text, "{B}", name_of(other.color));
    return text;
  }

  std::string sum_against(const std::vector<Gauge>& left, std::string_view verb,
                          const std::vector<Gauge>& right, int number) const {
    std::string turns;
    const auto sum_of = [&](const std::vector<Gauge>& gauges, std::string_view change) {
      std::vector<std::string> nouns;
      for (const Gauge& gauge : gauges) {
        if (is_turn(gauge))
          turns += fmt::format(" (one {} if {} is to move)", change, name_of(gauge.man().color));
        else
          nouns.push_back(noun_for(gauge));
      }
      return joined(nouns, " plus ");
    };
    const std::string subject = sum_of(left, "less");
    std::string amount = sum_of(right, "more");
    if (amount.empty())
      amount = std::to_string(number);
    else if (number != 0)
      amount += fmt::format(", {} {}", number > 0 ? "plus" : "less", std::abs(number));
    return fmt::format("{} {} {}{}", subject.empty() ? "0" : subject, verb, amount, turns);
  }

  Material material_;
};

}  // namespace

std::vector<std::string> in_words(const Formula::Case& inequalities, Material material) {
  const Speaker speaker(material);
  std::vector<std::string> statements;
  for (Formula::Case left = inequalities; !left.empty();) {
    const Inequality one = left.front();
    left.erase(left.begin());
    const bool is_single = one.more.size() + one.less.size() == 1;
    const auto twin = std::ranges::find_if(left, [&](const Inequality& other) {
      return other.more == one.less && other.less == one.more && (is_single || other.margin == -one.margin);
    });
    const int far_end = twin == left.end() ? unbounded : -twin->margin;
    if (!is_single)
      statements.push_back(speaker.comparison(one, twin != left.end()));
    else if (one.less.empty())
      statements.push_back(speaker.bound(one.more.front(), {one.margin, far_end}));
    else
      statements.push_back(speaker.bound(one.less.front(), {-far_end, -one.margin}));
    if (twin != left.end()) left.erase(twin);
  }
  return statements;
}

}  // namespace endlore
