#include "explain/books/formats/html.hpp"

#include <fmt/core.h>

#include "explain/books/figures.hpp"
#include "explain/text/prose.hpp"
#include "solver/base/text.hpp"
#include "solver/chess/game.hpp"
#include "solver/chess/notation/fen.hpp"

namespace endlore {
namespace {

constexpr int tile = 40;

std::string escaped(std::string_view text) {
  std::string safe(text);
  for (const auto& [letter, entity] :
       {std::pair{"&", "&amp;"}, {"<", "&lt;"}, {">", "&gt;"}, {"\"", "&quot;"}})
    replace_all(safe, letter, entity);
  return safe;
}

std::string path_of(Bitboard squares) {
  std::string path;
  for (const Square square : Squares(squares))
    path += fmt::format("M{0} {1}h{2}v{2}h-{2}z", tile * file_of(square), tile * (7 - rank_of(square)), tile);
  return path;
}

std::string id_of(Piece man) { return {adjective_of(man.color).front(), letter_of(Piece{Black, man.role})}; }

std::string definitions_of(std::string_view sprite) {
  constexpr Bitboard dark_squares = 0xAA55AA55AA55AA55;
  std::string text =
      fmt::format(R"(<g id="squares"><path class="light" d="M0 0h320v320H0z"/><path class="dark" d="{}"/>)",
                  path_of(dark_squares));
  for (int line = 0; line < 8; ++line) {
    text +=
        fmt::format(R"(<text class="edge" x="{}" y="317">{}</text><text class="edge" x="2" y="{}">{}</text>)",
                    (tile * line) + 32, static_cast<char>('a' + line), (tile * line) + 11, 8 - line);
  }
  text += "</g>";
  if (!sprite.empty()) {
    const std::size_t start = sprite.find("<g ");
    text += sprite.substr(start, sprite.rfind("</svg>") - start);
  }
  for (const Color color : sprite.empty() ? std::span<const Color>(colors) : std::span<const Color>()) {
    for (const Role role : roles) {
      text += fmt::format(R"(<text id="{}" class="man {}" x="20" y="33">&#{};&#xFE0E;</text>)",
                          id_of({color, role}), adjective_of(color), 0x265A + King - role);
    }
  }
  return R"(<svg class="definitions" aria-hidden="true"><defs>)" + text + "</defs></svg>\n";
}

/// The game is not over, nor can the other side end it before this one has moved.
bool has_play_for(const Position& position, Color side) {
  const Game game(position);
  const auto ends_it = [&](Move move) { return game.after(move).end() != Game::None; };
  return game.end() == Game::None &&
         (position.turn() == side || std::ranges::none_of(position.legal_moves(), ends_it));
}

class HtmlWriter {
 public:
  HtmlWriter(const WordedBook& book, const HtmlSetting& setting)
      : book_(book), setting_(setting), outline_(outline_of(book)) {}

  const std::string& title() const { return outline_.title; }

  std::string article() {
    add("<article class=\"book\">\n<h1>{}</h1>\n<p>{}</p>\n", escaped(outline_.title),
        escaped(outline_.introduction));
    if (book_.chess()) text_ += definitions_of(setting_.sprite);
    const auto add_terms = [&] { add_list({outline_.terms.begin(), outline_.terms.end()}, "term"); };
    outline_.steps.empty() ? add_terms() : add_steps();
    add_contents();
    for (const Section& section : outline_.sections) add_section(section);
    if (!outline_.glossary.empty()) add("<h2>The questions behind the tests</h2>\n");
    add_list(outline_.glossary, "question");
    if (!outline_.steps.empty()) add_terms();
    add_findings(findings_in(book_, setting_.book_name));
    if (book_.chess() && !setting_.sprite.empty())
      add("<p class=\"credit\">The pieces are by Cburnett and Rfc1394, adapted by shaack, under "
          "<a href=\"https://creativecommons.org/licenses/by-sa/3.0/\">CC BY-SA 3.0</a>.</p>\n");
    return text_ + "</article>\n";
  }

 private:
  template <typename... Arguments>
  void add(fmt::format_string<Arguments...> pattern, Arguments&&... arguments) {
    text_ += fmt::format(pattern, std::forward<Arguments>(arguments)...);
  }

  std::string anchor_of(const Section& section) const {
    return section.defined ? fmt::format("rule-{}", *section.defined)
                           : fmt::format("part-{}", &section - outline_.sections.data());
  }

  void add_list(const std::vector<std::pair<std::string, std::string>>& entries, std::string_view kind) {
    if (entries.empty()) return;
    add("<dl class=\"{}s\">\n", kind);
    for (const auto& [word, meaning] : entries)
      add("<dt>{}</dt><dd>{}</dd>\n", escaped(word), escaped(meaning));
    add("</dl>\n");
  }

  void add_steps() {
    add("<ol class=\"method\">\n");
    for (const std::string& step : outline_.steps) add("<li>{}</li>\n", escaped(step));
    add("</ol>\n");
  }

  void add_contents() {
    if (outline_.sections.size() < 4) return;
    add("<details class=\"contents\"><summary>Contents</summary><ul>\n");
    for (const Section& section : outline_.sections)
      add("<li><a href=\"#{}\">{}</a></li>\n", anchor_of(section), escaped(section.heading));
    add("</ul></details>\n");
  }

  void add_section(const Section& section) {
    add("<section id=\"{}\">\n<h2>{}</h2>\n<div class=\"rule{}\">\n", anchor_of(section),
        escaped(section.heading), book_.chess() ? "" : " data");
    for (const RuleLine& line : section.lines) {
      std::string words = escaped(line.text);
      if (line.mention) words = fmt::format("<a href=\"#rule-{}\">{}</a>", *line.mention, words);
      const std::string test = line.feature && book_.chess()
                                   ? fmt::format(R"( data-test="{}" tabindex="0" title="{}")", *line.feature,
                                                 escaped(book_.question(*line.feature)))
                                   : "";
      add("<p style=\"--depth:{}\"{}><i>{}</i> <span>{}</span></p>\n", line.depth, test, line.joint, words);
    }
    add("</div>\n<div class=\"figures\">\n");
    for (const Figure& plate : section.plates) add_figure(plate, section);
    for (const Figure& figure : figures_of(book_, section)) add_figure(figure, section);
    add("</div>\n");
    add_list(section.terms, "term");
    add("</section>\n");
  }

  void add_figure(const Figure& figure, const Section& section) {
    const Position& position = figure.position;
    const Board& board = position.board();
    std::string fen = to_fen(position);
    add(R"(<figure><svg viewBox="0 0 320 320" role="img" aria-label="{}"><use href="#squares"/>)", fen);
    for (const RuleLine& line : section.lines) {
      if (!line.feature || Material(board) != book_.chess()->domain().material()) continue;
      add(R"(<path data-test="{}" d="{}"/>)", *line.feature,
          path_of(book_.chess()->attribute(*line.feature).squares(position)));
    }
    for (int number = 0; const auto& [man, zone] : figure.zones)
      add(R"(<path class="zone zone-{}" d="{}"><title>{}</title></path>)", number++, path_of(zone), the(man));
    for (const Square square : Squares(board.occupied()))
      add(R"(<use href="#{}" x="{}" y="{}"/>)", id_of(board.at(square)), tile * file_of(square),
          tile * (7 - rank_of(square)));
    add("</svg>\n<figcaption><b>{} to move.</b> {}", name_of(position.turn()), escaped(figure.caption()));
    replace_all(fen, " ", "_");
    const Color side = book_.chess()->target() == Target::Result ? position.turn() : book_.chess()->player();
    add(R"( <span class="actions"><a href="{}/?fen={}">Explore</a>)", escaped(setting_.tutor), fen);
    if (has_play_for(position, side))
      add(R"( <a href="{}/practise?fen={}&amp;side={}">Play</a>)", escaped(setting_.tutor), fen,
          adjective_of(side));
    add("</span>");
    add("</figcaption></figure>\n");
  }

  void add_findings(const Findings& findings) {
    add("<h2>What was checked</h2>\n<p>{}</p>\n", escaped(findings.summary));
    if (!findings.matrix.empty()) add("<pre>{}</pre>\n", escaped(findings.matrix));
    if (!findings.mistakes.empty()) add("<div class=\"figures\">\n");
    for (const Findings::Mistake& mistake : findings.mistakes)
      add_figure({mistake.position, mistake.count + " This is one."}, {});
    if (!findings.mistakes.empty()) add("</div>\n");
    if (!findings.pointer.empty()) add("<p>{}</p>\n", escaped(findings.pointer));
  }

  const WordedBook& book_;
  const HtmlSetting& setting_;
  Outline outline_;
  std::string text_;
};

/// Pointing at a test lights its squares, with no script.
std::string lighting_for(const WordedBook& book) {
  std::string styles;
  for (std::size_t feature = 0; book.chess() && feature < book.book().features.size(); ++feature) {
    styles += fmt::format(
                  R"(.rule:has([data-test="{0}"]:is(:hover,:focus))+.figures [data-test="{0}"]{{opacity:1}})",
                  feature) +
              "\n";
  }
  return "<style>\n" + styles + "</style>\n";
}

}  // namespace

std::string to_html_article(const WordedBook& book, const HtmlSetting& setting) {
  return lighting_for(book) + HtmlWriter(book, setting).article();
}

std::string to_html(const WordedBook& book, const HtmlSetting& setting, std::string_view styles) {
  HtmlWriter writer(book, setting);
  return fmt::format(
      "<!DOCTYPE html>\n<html lang=\"en\">\n<head>\n<meta charset=\"utf-8\">\n"
      "<meta name=\"viewport\" content=\"width=device-width, initial-scale=1\">\n"
      "<title>{}</title>\n<style>\n{}</style>\n{}</head>\n<body>\n{}</body>\n</html>\n",
      escaped(writer.title()), styles, lighting_for(book), writer.article());
}

}  // namespace endlore
