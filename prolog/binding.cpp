// The one foreign predicate beneath library(endlore). It turns terms into C++ values and back.

#define PL_SAFE_ARG_MACROS
#include <SWI-Stream.h>
#include <SWI-cpp2.h>

#include "prolog/native/facade.hpp"

namespace {

using endlore::prolog::handle_names;
using endlore::prolog::Term;

constexpr int deepest_request = 16;

/// Prolog has an exception pending. The name of the library's own check differs between 9.0 and 9.2.
struct Raised {};

void require(int status) {
  if (status == 0) throw Raised();
}

using Object = std::shared_ptr<void>;

int release_handle(atom_t blob) {
  delete static_cast<Object*>(PL_blob_data(blob, nullptr, nullptr));
  return TRUE;
}

int write_handle(IOSTREAM* stream, atom_t blob, int /*flags*/) {
  PL_blob_t* type = nullptr;
  const void* const object = PL_blob_data(blob, nullptr, &type);
  return Sfprintf(stream, "<%s>(%p)", type->name, object) >= 0 ? TRUE : FALSE;
}

/// Blobs that own a C++ object, and free it when the garbage collector finds no reference.
std::array<PL_blob_t, handle_names.size()>& blob_types() {
  static auto types = [] {
    std::array<PL_blob_t, handle_names.size()> all{};
    for (std::size_t number = 0; number < all.size(); ++number) {
      all[number].magic = PL_BLOB_MAGIC;
      all[number].flags = PL_BLOB_NOCOPY;
      all[number].name = handle_names[number];
      all[number].release = release_handle;
      all[number].write = write_handle;
    }
    return all;
  }();
  return types;
}

bool read_text(term_t term, unsigned kinds, std::string& text) {
  std::size_t length = 0;
  char* letters = nullptr;
  if (PL_get_nchars(term, &length, &letters, kinds | REP_UTF8 | BUF_MALLOC) == 0) return false;
  text.assign(letters, length);
  PL_free(letters);
  return true;
}

bool read_handle(term_t term, Term& read) {
  void* object = nullptr;
  PL_blob_t* type = nullptr;
  if (PL_get_blob(term, &object, nullptr, &type) == 0) return false;
  for (std::size_t number = 0; number < handle_names.size(); ++number) {
    if (type != &blob_types()[number]) continue;
    read.number = static_cast<std::int64_t>(number);
    read.object = *static_cast<const Object*>(object);
  }
  return read.object != nullptr;
}

Term read_term(term_t term, int depth) {
  if (depth > deepest_request) require(PL_representation_error("endlore_term_depth"));
  Term read;
  std::size_t size = 0;
  const PlTerm_var item;
  if (PL_is_variable(term) != 0) {
    read.kind = Term::Variable;
  } else if (PL_skip_list(term, 0, &size) == PL_LIST) {
    read.kind = Term::List;
    read_text(term, CVT_LIST, read.name);
    for (const term_t rest = PL_copy_term_ref(term); PL_get_list(rest, item.C_, rest) != 0;) {
      if (read.arguments.size() % 256 == 255) require(PL_handle_signals() < 0 ? 0 : 1);
      read.arguments.push_back(read_term(item.C_, depth + 1));
    }
  } else if (atom_t name = 0; PL_get_compound_name_arity(term, &name, &size) != 0) {
    read.kind = Term::Compound;
    require(PL_put_atom(item.C_, name));
    read_text(item.C_, CVT_ATOM, read.name);
    for (std::size_t number = 1; number <= size; ++number) {
      require(PL_get_arg(number, term, item.C_));
      read.arguments.push_back(read_term(item.C_, depth + 1));
    }
  } else if (PL_is_integer(term) != 0) {
    read.kind = Term::Integer;
    require(PL_get_int64_ex(term, &read.number));
  } else if (PL_is_number(term) != 0) {
    read.kind = Term::Float;
    require(PL_get_float_ex(term, &read.real));
  } else if (read_handle(term, read)) {
    read.kind = Term::Handle;
  } else {
    read.kind = PL_is_string(term) != 0 ? Term::String : Term::Atom;
    read_text(term, CVT_ATOM | CVT_STRING | CVT_WRITE, read.name);
  }
  PL_reset_term_refs(item.C_);
  return read;
}

void write_term(const Term& term, term_t into) {
  const PlTerm_var item;
  const auto write_text = [&](int kind, term_t place) {
    require(PL_unify_chars(place, kind | REP_UTF8, term.name.size(), term.name.data()));
  };
  switch (term.kind) {
    case Term::Atom: write_text(PL_ATOM, into); break;
    case Term::String: write_text(PL_STRING, into); break;
    case Term::Integer: require(PL_unify_int64(into, term.number)); break;
    case Term::Float: require(PL_unify_float(into, term.real)); break;
    case Term::Variable: break;
    case Term::Handle:
      require(PL_unify_blob(into, new Object(term.object), sizeof(Object),
                            &blob_types().at(static_cast<std::size_t>(term.number))));
      break;
    case Term::List: {
      const term_t rest = PL_copy_term_ref(into);
      for (const Term& one : term.arguments) {
        require(PL_unify_list(rest, item.C_, rest));
        write_term(one, item.C_);
      }
      require(PL_unify_nil(rest));
      break;
    }
    case Term::Compound: {
      atom_t name = 0;
      write_text(PL_ATOM, item.C_);
      require(PL_get_atom(item.C_, &name));
      require(PL_unify_compound(into, PL_new_functor(name, term.arguments.size())));
      for (std::size_t number = 0; number < term.arguments.size(); ++number) {
        require(PL_get_arg(number + 1, into, item.C_));
        write_term(term.arguments[number], item.C_);
      }
    }
  }
  PL_reset_term_refs(item.C_);
}

foreign_t raise_fault(const endlore::prolog::Fault& fault) {
  const PlTerm_var formal;
  const PlTerm_var error;
  write_term(fault.formal(), formal.C_);
  require(PL_unify_term(error.C_, PL_FUNCTOR_CHARS, "error", 2, PL_TERM, formal.C_, PL_FUNCTOR_CHARS,
                        "context", 2, PL_VARIABLE, PL_UTF8_CHARS, fault.what()));
  return static_cast<foreign_t>(PL_raise_exception(error.C_));
}

void pulse(const std::string& news) {
  require(PL_handle_signals() < 0 ? 0 : 1);
  if (news.empty()) return;
  const term_t arguments = PL_new_term_refs(2);
  require(PL_put_atom_chars(arguments, "informational"));
  require(PL_unify_term(arguments + 1, PL_FUNCTOR_CHARS, "format", 2, PL_CHARS, "~w", PL_LIST, 1,
                        PL_UTF8_CHARS, news.c_str()));
  require(
      PL_call_predicate(nullptr, PL_Q_PASS_EXCEPTION, PL_predicate("print_message", 2, "system"), arguments));
}

foreign_t answer(term_t request, term_t result) {
  try {
    const Term found = endlore::prolog::answer(read_term(request, 0), pulse);
    const PlTerm_var written;
    write_term(found, written.C_);
    return static_cast<foreign_t>(PL_unify(written.C_, result));
  } catch (const endlore::prolog::Fault& fault) {
    return raise_fault(fault);
  }
}

}  // namespace

// Nothing that C++ throws may escape, since that would abort the process.
PREDICATE(native, 2) {
  try {
    return answer(PL_A1.C_, PL_A2.C_);
  } catch (const Raised&) {
    return FALSE;
  } catch (const std::bad_alloc&) {
    return static_cast<foreign_t>(PL_resource_error("memory"));
  }
}

/// The predicate registers itself as the library loads.
extern "C" [[gnu::visibility("default")]] void install_endlore4pl() {}
