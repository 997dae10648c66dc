#pragma once

#include <functional>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <vector>

namespace endlore {

struct HttpRequest {
  std::string path;
  std::multimap<std::string, std::string> query;
  /// The user came by a link on another site, which may have chosen the address.
  bool is_foreign_visit = false;
  /// The Accept header.
  std::string accepted{};

  std::optional<std::string> find(const std::string& name) const;
  /// Throws InputError if it is absent.
  std::string at(const std::string& name) const;
  /// Whether the client would rather have the one media type than the other.
  bool prefers(std::string_view type, std::string_view other) const;
};

struct HttpResponse {
  int status = 200;
  std::string type = "text/plain; charset=utf-8";
  std::string body;
};

struct HttpOptions {
  std::string host;
  /// 0 takes any that is free.
  int port = 0;
  /// What else a request may have as its Host.
  std::vector<std::string> other_names;
  /// The sites, such as `https://example.org`, whose pages may call the paths that start with `shared_path`.
  std::vector<std::string> origins;
  std::string shared_path;
};

/// Answers GET and HEAD. It refuses bodies, long requests, unknown hosts, and all that an unnamed site sends
/// but a visit to a page.
class HttpServer {
 public:
  using Handler = std::function<HttpResponse(const HttpRequest&)>;

  /// Takes the port, or throws EnvironmentError. The handler is called from several threads.
  HttpServer(const HttpOptions& options, Handler handler);
  ~HttpServer();

  int port() const;
  /// Until the process ends.
  void run();

 private:
  class Listener;

  std::unique_ptr<Listener> listener_;
};

}  // namespace endlore
