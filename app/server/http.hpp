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

  std::optional<std::string> find(const std::string& name) const;
  /// Throws InputError if it is absent.
  std::string at(const std::string& name) const;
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
};

/// Answers GET and HEAD. It refuses bodies, long requests, unknown hosts, and all that another site sends but
/// a visit to a page.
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
