// The foreign predicates beneath library(endlore), which checks types and gives the public ones their shape.

#define PL_SAFE_ARG_MACROS
#include <SWI-Stream.h>
#include <SWI-cpp2.h>

#include <stdexcept>

#include "prolog/facade.hpp"

namespace {

using endlore::prolog::Book;
using endlore::prolog::Tables;
using endlore::prolog::Term;

std::string text_of(const PlTerm& term) {
  return term.get_nchars(CVT_ATOM | CVT_STRING | CVT_LIST | REP_UTF8);
}

PlTerm atom_of(const std::string& text) {
  const PlTerm_var term;
  PlCheck(PL_unify_chars(term.C_, PL_ATOM | REP_UTF8, text.size(), text.data()));
  return term;
}

PlTerm term_of(const Term& term) {
  if (term.kind == Term::Atom) return atom_of(term.name);
  if (term.kind == Term::Integer) return PlTerm_integer(term.number);
  if (term.kind == Term::List) {
    const PlTerm_var list;
    PlTerm_tail tail(list);
    for (const Term& item : term.arguments) PlCheck(tail.append(term_of(item)));
    PlCheck(tail.close());
    return list;
  }
  const PlTermv arguments(term.arguments.size());
  for (std::size_t at = 0; at < term.arguments.size(); ++at)
    PlCheck(arguments[at].unify_term(term_of(term.arguments[at])));
  return PlCompound(term.name, arguments);
}

/// A Prolog blob that owns a C++ object, and frees it when the garbage collector finds no reference.
template <typename Object>
class Handle {
 public:
  static bool unify(const PlTerm& term, std::unique_ptr<Object> object) {
    return PL_unify_blob(term.C_, object.release(), sizeof(Object), type()) != 0;
  }

  static const Object& of(const PlTerm& term) {
    void* object = nullptr;
    PL_blob_t* found = nullptr;
    if (PL_get_blob(term.C_, &object, nullptr, &found) == 0 || found != type())
      PlCheck(PL_type_error(type()->name, term.C_));
    return *static_cast<const Object*>(object);
  }

 private:
  static int release(atom_t blob) {
    delete static_cast<Object*>(PL_blob_data(blob, nullptr, nullptr));
    return TRUE;
  }

  static int write(IOSTREAM* stream, atom_t blob, int /*flags*/) {
    return Sfprintf(stream, "<%s>(%p)", type()->name, PL_blob_data(blob, nullptr, nullptr)) >= 0 ? TRUE
                                                                                                 : FALSE;
  }

  static PL_blob_t* type() {
    static PL_blob_t description = [] {
      PL_blob_t blob{};
      blob.magic = PL_BLOB_MAGIC;
      blob.flags = PL_BLOB_NOCOPY;
      blob.name = std::is_same_v<Object, Book> ? "endlore_book" : "endlore_tables";
      blob.release = release;
      blob.write = write;
      return blob;
    }();
    return &description;
  }
};

/// Runs `work`, and turns what C++ throws into an error term: one that escaped would abort the process.
/// Bad input is blamed on `culprit`, for not being a `domain`.
template <typename Work>
auto guarded(const char* domain, const PlTerm& culprit, Work work) {
  const auto error = [](const PlTerm& formal, const char* message) {
    return PlException(
        PlCompound("error", PlTermv(formal, PlCompound("context", PlTermv(PlTerm_var(), atom_of(message))))));
  };
  try {
    return work();
  } catch (const std::invalid_argument& fault) {
    throw error(PlCompound("domain_error", PlTermv(atom_of(domain), culprit)), fault.what());
  } catch (const std::bad_alloc&) {
    throw;
  } catch (const std::exception& fault) {
    throw error(PlCompound("resource_error", PlTermv(atom_of("endlore_table"))), fault.what());
  }
}

/// Tells a text that is no position from a position that the next step cannot use.
std::string position_of(const PlTerm& term) {
  std::string fen = text_of(term);
  guarded("chess_position", term, [&] { endlore::prolog::check_position(fen); });
  return fen;
}

}  // namespace

PREDICATE(open_tables, 4) {
  const auto open = [&] { return std::make_unique<Tables>(text_of(PL_A1), PL_A2.as_bool(), PL_A3.as_int()); };
  return static_cast<foreign_t>(Handle<Tables>::unify(PL_A4, guarded("directory", PL_A1, open)));
}

PREDICATE(table_value, 4) {
  const auto probe = [&] { return Handle<Tables>::of(PL_A1).value(position_of(PL_A2), text_of(PL_A3)); };
  return static_cast<foreign_t>(PL_A4.unify_term(term_of(guarded("table_position", PL_A2, probe))));
}

PREDICATE(attribute_pairs, 3) {
  const std::optional<std::string> name = PL_A2.is_variable() ? std::nullopt : std::optional(text_of(PL_A2));
  const auto describe = [&] { return endlore::prolog::attributes(position_of(PL_A1), name); };
  return static_cast<foreign_t>(PL_A3.unify_term(term_of(guarded("attribute", PL_A2, describe))));
}

PREDICATE(open_book, 2) {
  const auto open = [&] { return std::make_unique<Book>(text_of(PL_A1)); };
  return static_cast<foreign_t>(Handle<Book>::unify(PL_A2, guarded("rule_book", PL_A1, open)));
}

PREDICATE(rule_pairs, 2) {
  return static_cast<foreign_t>(PL_A2.unify_term(
      term_of(guarded("rule_book", PL_A1, [&] { return Handle<Book>::of(PL_A1).rules(); }))));
}

PREDICATE(book_class, 3) {
  const auto classify = [&] { return Handle<Book>::of(PL_A1).classify(position_of(PL_A2)); };
  return static_cast<foreign_t>(PL_A3.unify_term(term_of(guarded("book_position", PL_A2, classify))));
}

/// The predicates register themselves as the library loads.
extern "C" [[gnu::visibility("default")]] void install_endlore4pl() {}
