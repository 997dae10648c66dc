#include "app/server/http.hpp"

#include <arpa/inet.h>
#include <fmt/core.h>
#include <httplib.h>

#include "app/server/guard/connection_guard.hpp"
#include "solver/base/error.hpp"
#include "solver/base/text.hpp"

namespace endlore {
namespace {

constexpr int most_requests_on_a_connection = 1000;
/// Each open connection holds one.
constexpr std::size_t threads = 128;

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

bool is_from_another_site(const httplib::Request& request) {
  const std::string host = request.get_header_value("Host");
  const auto is_foreign = [&](const char* header, const std::string& ending) {
    const std::string address = request.get_header_value(header) + ending;
    return request.has_header(header) && !address.starts_with("http://" + host + "/") &&
           !address.starts_with("https://" + host + "/");
  };
  const std::string site = request.get_header_value("Sec-Fetch-Site");
  return is_foreign("Origin", "/") || is_foreign("Referer", "") ||
         (!site.empty() && site != "same-origin" && site != "none");
}

bool has_body(const httplib::Request& request) {
  return request.has_header("Transfer-Encoding") ||
         (request.has_header("Content-Length") && request.get_header_value("Content-Length") != "0");
}

bool is_too_large(const httplib::Request& request) {
  std::size_t bytes = request.target.size();
  for (const auto& [name, value] : request.headers) bytes += name.size() + value.size() + 4;
  return bytes > largest_request;
}

/// The library would compress, which on one machine costs more than it saves, and send ranges without limit.
/// It has no switch for either.
void ask_for_plain_bytes(const httplib::Request& request) {
  auto& changeable = const_cast<httplib::Request&>(request);
  changeable.headers.erase("Accept-Encoding");
  changeable.ranges.clear();
}

/// What is left unread of a request must not be taken for the next one. The library hangs up on an answer
/// whose provider fails, and this one fails once it has given all.
void hang_up_after(const httplib::Request& request, httplib::Response& response) {
  auto& changeable = const_cast<httplib::Request&>(request);
  // For HEAD no provider is called.
  changeable.method = "GET";
  changeable.headers.erase("Connection");
  changeable.set_header("Connection", "close");
  const std::string body =
      response.body.empty() ? "the request is not understood" : std::exchange(response.body, {});
  response.headers.erase("Content-Type");
  response.set_content_provider(body.size(), HttpResponse().type,
                                [body](std::size_t, std::size_t, httplib::DataSink& sink) {
                                  sink.write(body.data(), body.size());
                                  return false;
                                });
}

}  // namespace

std::optional<std::string> HttpRequest::find(const std::string& name) const {
  const auto found = query.find(name);
  return found == query.end() ? std::nullopt : std::optional(found->second);
}

std::string HttpRequest::at(const std::string& name) const {
  if (const std::optional<std::string> value = find(name)) return *value;
  throw InputError(fmt::format("the address lacks {}=...", name));
}

class HttpServer::Listener {
 public:
  Listener(HttpOptions options, HttpServer::Handler handler)
      : options_(std::move(options)), handler_(std::move(handler)) {
    server_.new_task_queue = [] { return new httplib::ThreadPool(threads); };
    server_.set_tcp_nodelay(true);
    server_.set_keep_alive_max_count(most_requests_on_a_connection);
    // The library's own options would share a busy port.
    server_.set_socket_options([this](int socket) {
      const int yes = 1;
      setsockopt(socket, SOL_SOCKET, SO_REUSEADDR, &yes, sizeof yes);
      socket_ = socket;
    });
    server_.set_pre_routing_handler([this](const httplib::Request& request, httplib::Response& response) {
      const ConnectionGuard::Excuse excuse(*guard_, request.remote_port);
      ask_for_plain_bytes(request);
      fill(answer(request), response);
      return httplib::Server::HandlerResponse::Handled;
    });
    // The library's own would put the message in a header.
    server_.set_exception_handler(
        [](const httplib::Request&, httplib::Response& response, const std::exception_ptr&) {
          fill({.status = 500, .body = "the server failed"}, response);
        });
    server_.set_error_handler(httplib::Server::HandlerWithResponse(
        [](const httplib::Request& request, httplib::Response& response) {
          ask_for_plain_bytes(request);
          // Only the library's own refusals have no text.
          if (response.body.empty() || has_body(request)) hang_up_after(request, response);
          return httplib::Server::HandlerResponse::Handled;
        }));
    take_port();
    guard_.emplace(options_.port);
  }

  bool listen() { return server_.listen_after_bind(); }
  int port() const { return options_.port; }

 private:
  void take_port() {
    errno = 0;
    const int wanted = options_.port;
    if (wanted == 0) options_.port = server_.bind_to_any_port(options_.host);
    if (wanted == 0 ? options_.port < 0 : !server_.bind_to_port(options_.host, wanted)) {
      throw EnvironmentError(
          errno == EADDRINUSE
              ? fmt::format(
                    "port {} is busy: it is already in use. Choose another with --port, or any with --port 0",
                    wanted)
              : fmt::format("cannot listen on {}, port {}: {}. Check --host and --port", cited(options_.host),
                            wanted,
                            errno == 0 ? "there is no such host" : std::system_category().message(errno)));
    }
    // The library's queue has room for five connections.
    ::listen(socket_, SOMAXCONN);
  }

  /// Another site can point a name of its own at this machine, but not an address.
  bool is_own(const std::string& name) const {
    const auto is_same = [&](const std::string& other) { return lowered(other) == name; };
    return is_loopback(name) || is_same(options_.host) ||
           std::ranges::any_of(options_.other_names, is_same) ||
           (!is_loopback(options_.host) && is_address(name));
  }

  HttpResponse answer(const httplib::Request& request) const {
    if (is_too_large(request)) return {.status = 431, .body = "the request is too large"};
    if (request.get_header_value_count("Host") != 1 || !is_own(name_in(request.get_header_value("Host"))))
      return {.status = 403,
              .body = "that Host is not this server's. To use it, start the server with --allow-host NAME"};
    const bool is_foreign = is_from_another_site(request);
    const bool is_visit =
        !request.has_header("Origin") && request.get_header_value("Accept").starts_with("text/html");
    if (is_foreign && !is_visit) return {.status = 403, .body = "requests from other sites are refused"};
    if (has_body(request)) return {.status = 413, .body = "a request may have no body"};
    if (request.method != "GET" && request.method != "HEAD")
      return {.status = 405, .body = "only GET is answered"};
    return handler_({.path = request.path,
                     .query = {request.params.begin(), request.params.end()},
                     .is_foreign_visit = is_foreign});
  }

  static void fill(HttpResponse given, httplib::Response& response) {
    response.status = given.status;
    response.body = std::move(given.body);
    response.headers = {
        {"Content-Type", given.type}, {"X-Content-Type-Options", "nosniff"}, {"Cache-Control", "no-store"}};
    if (given.status == 405) response.set_header("Allow", "GET, HEAD");
    if (given.status == 429) response.set_header("Retry-After", "5");
    // The board and the books set styles of their own. Scripts come from here alone.
    if (given.type.starts_with("text/html"))
      response.set_header("Content-Security-Policy",
                          "default-src 'self'; style-src 'self' 'unsafe-inline'; base-uri 'none'; "
                          "form-action 'self'; frame-ancestors 'none'");
  }

  HttpOptions options_;
  HttpServer::Handler handler_;
  httplib::Server server_;
  /// The one that listens.
  int socket_ = -1;
  std::optional<ConnectionGuard> guard_;
};

HttpServer::HttpServer(const HttpOptions& options, Handler handler)
    : listener_(std::make_unique<Listener>(options, std::move(handler))) {}
HttpServer::~HttpServer() = default;

int HttpServer::port() const { return listener_->port(); }

void HttpServer::run() {
  if (!listener_->listen()) throw EnvironmentError("the server can accept no more connections");
}

}  // namespace endlore
