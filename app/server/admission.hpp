#pragma once

// Which requests are answered, and for whom.

#include "app/server/http.hpp"

namespace endlore {

/// What a request says before its body.
struct RequestHead {
  std::string method;
  std::string path;
  /// With their names in small letters.
  std::multimap<std::string, std::string> headers{};
  std::size_t bytes = 0;

  /// Empty if it is absent.
  std::string header(const std::string& name) const;
  bool has_body() const;
  bool is_from_another_site() const;
};

/// In small letters, and with no slash at the end. Throws InputError if it is not the name of one site.
std::string origin_named(const std::string& text);

/// Whether it comes from a page of one of the named sites, and asks for what they may have.
bool is_invited(const RequestHead& head, const HttpOptions& options);

/// Nothing if the request may be answered.
std::optional<HttpResponse> refusal_of(const RequestHead& head, const HttpOptions& options);

}  // namespace endlore
