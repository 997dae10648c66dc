#include "solver/chess/material.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <set>

#include "solver/base/error.hpp"
#include "solver/base/text.hpp"

namespace endlore {
namespace {

constexpr std::array<Role, 5> roles_but_king{Queen, Rook, Bishop, Knight, Pawn};

[[noreturn]] void refuse(std::string_view text, std::string_view cause) {
  throw InputError(fmt::format("{} is not a material: {}. Write it as KPKR, KPvKR or the GBR code 0300.10",
                               cited(text), cause));
}

Material adding(Material material, Piece piece, int number, std::string_view text) {
  if (material.count(piece) + number > 10) refuse(text, "a side cannot have so many men of one kind");
  for (int added = 0; added < number; ++added) material = material.with(piece);
  return material;
}

Material parse_gbr(std::string_view code) {
  const bool has_pawns = code.size() == 7 && code[4] == '.';
  if (!is_number(code.substr(0, 4)) || (has_pawns ? !is_number(code.substr(5)) : code.size() != 4)) {
    refuse(code, "a GBR code is four digits, and may go on with a point and two more");
  }
  Material material;
  for (std::size_t place = 0; place < 4; ++place) {
    const int digit = code[place] - '0';
    if (digit == 9) refuse(code, "the digit 9 does not say whose the pieces are");
    material = adding(material, {White, promotions[place]}, digit % 3, code);
    material = adding(material, {Black, promotions[place]}, digit / 3, code);
  }
  if (!has_pawns) return material;
  return adding(adding(material, {White, Pawn}, code[5] - '0', code), {Black, Pawn}, code[6] - '0', code);
}

Material parse_letters(std::string_view text) {
  Material material;
  int kings = 0;
  bool after_separator = false;
  for (const char letter : text) {
    if (letter == ' ' || letter == '+') continue;
    // The s is that of "vs"; anywhere else it is the knight of study notation.
    if (std::string_view("vV-_/:.").find(letter) != std::string_view::npos ||
        (after_separator && (letter == 's' || letter == 'S'))) {
      after_separator = true;
      continue;
    }
    const std::optional<Role> role = letter == 'S' || letter == 's' ? Knight : parse_role(letter);
    if (!role) refuse(text, fmt::format("{} names no man", cited({&letter, 1})));
    if (*role == King) {
      ++kings;
    } else if (kings == 0 || after_separator) {
      refuse(text, "each side's men start with its king");
    } else {
      material = adding(material, {kings == 1 ? White : Black, *role}, 1, text);
    }
    after_separator = false;
  }
  if (kings != 2) refuse(text, "it needs two kings, White's and then Black's");
  return material;
}

}  // namespace

Material Material::parse(std::string_view text) {
  text = trimmed(text);
  return is_number(text.substr(0, 1)) ? parse_gbr(text) : parse_letters(text);
}

std::vector<Piece> Material::pieces() const {
  std::vector<Piece> all;
  for (const Color color : colors) {
    for (const Role role : roles) all.insert(all.end(), count({color, role}), {color, role});
  }
  return all;
}

bool Material::is_normal() const {
  const auto strength = [&](Color side) {
    int men = 0;
    for (const Role role : roles) men += count({side, role});
    return std::pair(men, static_cast<std::uint32_t>(counts_ >> (32 * side)));
  };
  return strength(White) >= strength(Black);
}

std::vector<Material> Material::successors(Color side) const {
  std::set<Material> found;
  const auto add_promotions = [&](Material rest) {
    if (count({side, Pawn}) == 0) return;
    for (const Role role : promotions) found.insert(rest.without({side, Pawn}).with({side, role}));
  };
  add_promotions(*this);
  for (const Role victim : roles_but_king) {
    if (count({~side, victim}) == 0) continue;
    found.insert(without({~side, victim}));
    if (victim != Pawn) add_promotions(without({~side, victim}));
  }
  return {found.begin(), found.end()};
}

bool Material::includes(Material part) const {
  return std::ranges::all_of(part.pieces(), [&](Piece man) { return count(man) >= part.count(man); });
}

std::string Material::name() const {
  std::string letters;
  for (const Piece piece : pieces()) letters += letter_of(piece.role);
  return letters;
}

std::string Material::gbr() const {
  std::string code;
  for (const Role role : promotions) {
    if (count({White, role}) > 2 || count({Black, role}) > 2) return {};
    code += std::to_string(count({White, role}) + (3 * count({Black, role})));
  }
  return has_pawns() ? fmt::format("{}.{}{}", code, count({White, Pawn}), count({Black, Pawn})) : code;
}

std::vector<Material> endings_of(int men) {
  if (men <= 2) return {Material()};
  std::set<Material> found;
  for (const Material smaller : endings_of(men - 1)) {
    for (const Color color : colors) {
      for (const Role role : roles_but_king) found.insert(smaller.with({color, role}).normal());
    }
  }
  return {found.begin(), found.end()};
}

}  // namespace endlore
