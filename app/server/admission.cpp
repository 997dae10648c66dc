#include "app/server/admission.hpp"

#include <arpa/inet.h>

#include "solver/base/error.hpp"
#include "solver/base/text.hpp"

namespace endlore {
namespace {

constexpr std::size_t largest_request = 32 << 10;
constexpr std::size_t most_headers = 200;

bool is_loopback(const std::string& name) {
  return name == "localhost" || name == "127.0.0.1" || name == "::1";
}

bool is_address(const std::string& name) {
  in6_addr ignored{};
  return inet_pton(AF_INET, name.c_str(), &ignored) == 1 || inet_pton(AF_INET6, name.c_str(), &ignored) == 1;
}

std::string name_in(const std::string& host) {
  return lowered(host.starts_with('[') ? host.substr(1, host.find(']') - 1) : host.substr(0, host.find(':')));
}

/// Another site can point a name of its own at this machine, but not an address.
bool is_own(const std::string& name, const HttpOptions& options) {
  const auto is_same = [&](const std::string& other) { return lowered(other) == name; };
  return is_loopback(name) || is_same(options.host) || std::ranges::any_of(options.other_names, is_same) ||
         (!is_loopback(options.host) && is_address(name));
}

}  // namespace

std::string RequestHead::header(const std::string& name) const {
  const auto found = headers.find(name);
  return found == headers.end() ? "" : found->second;
}

bool RequestHead::has_body() const {
  return headers.contains("transfer-encoding") ||
         (headers.contains("content-length") && header("content-length") != "0");
}

bool RequestHead::is_from_another_site() const {
  const auto is_foreign = [&](const char* name, const std::string& ending) {
    const std::string address = header(name) + ending;
    return headers.contains(name) && !address.starts_with("http://" + header("host") + "/") &&
           !address.starts_with("https://" + header("host") + "/");
  };
  const std::string site = header("sec-fetch-site");
  return is_foreign("origin", "/") || is_foreign("referer", "") ||
         (!site.empty() && site != "same-origin" && site != "none");
}

std::string origin_named(const std::string& text) {
  const std::string origin = lowered(std::string(trimmed(text, " /")));
  const std::size_t scheme = origin.find("://");
  if (scheme == std::string::npos || origin.find_first_of("/*?# ", scheme + 3) != std::string::npos)
    throw InputError(cited(text) +
                     " is not an origin. Name one site, as in https://example.org or http://localhost:3000");
  // A browser leaves the usual port out.
  const std::string_view usual = origin.starts_with("https:") ? ":443" : ":80";
  return origin.ends_with(usual) ? origin.substr(0, origin.rfind(':')) : origin;
}

bool is_invited(const RequestHead& head, const HttpOptions& options) {
  return head.path.starts_with(options.shared_path) &&
         std::ranges::count(options.origins, head.header("origin")) > 0;
}

std::optional<HttpResponse> refusal_of(const RequestHead& head, const HttpOptions& options) {
  if (head.bytes > largest_request || head.headers.size() > most_headers)
    return HttpResponse{.status = 431, .body = "the request has more than 32 KiB, or more than 200 headers"};
  if (head.headers.count("host") != 1 || !is_own(name_in(head.header("host")), options))
    return HttpResponse{
        .status = 403,
        .body = "that Host is not this server's. To use it, start the server with --allow-host NAME"};
  const bool is_visit = !head.headers.contains("origin") && head.header("accept").starts_with("text/html");
  const bool invited = is_invited(head, options);
  if (head.is_from_another_site() && !is_visit && !invited)
    return HttpResponse{
        .status = 403,
        .body = "requests from other sites are refused. --allow-origin lets one call " + options.shared_path};
  if (head.has_body()) return HttpResponse{.status = 413, .body = "a request may have no body"};
  if (head.method != "GET" && head.method != "HEAD" && (head.method != "OPTIONS" || !invited))
    return HttpResponse{.status = 405, .body = "only GET is answered"};
  return std::nullopt;
}

}  // namespace endlore
