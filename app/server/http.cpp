#include "app/server/http.hpp"

#include <arpa/inet.h>
#include <fmt/core.h>
#include <httplib.h>

#include "induce/rules/letters.hpp"
#include "solver/chess/error.hpp"

namespace endlore {
namespace {

using Clock = std::chrono::steady_clock;

constexpr std::size_t largest_request = 32 << 10;
constexpr std::chrono::seconds longest_wait{10};
constexpr int most_requests_on_a_connection = 1000;
/// Each open connection holds one.
constexpr std::size_t threads = 128;

/// cpp-httplib keeps all that it reads of a request before it checks any size.
class BoundedStream : public httplib::Stream {
 public:
  explicit BoundedStream(httplib::Stream& inner) : inner_(inner) {}

  bool is_overrun() const { return taken_ > largest_request; }

  ssize_t read(char* bytes, std::size_t size) override {
    const bool is_late = taken_ % 64 == 63 && Clock::now() > deadline_;
    const ssize_t got = is_overrun() || is_late ? -1 : inner_.read(bytes, size);
    taken_ += std::max<ssize_t>(got, 0);
    has_failed_ = has_failed_ || got <= 0;
    return got;
  }
  /// A request that was cut short gets no answer from the library.
  ssize_t write(const char* bytes, std::size_t size) override {
    return has_failed_ ? -1 : inner_.write(bytes, size);
  }
  bool is_readable() const override { return inner_.is_readable(); }
  bool is_writable() const override { return inner_.is_writable(); }
  void get_remote_ip_and_port(std::string& /*address*/, int& /*port*/) const override {}
  void get_local_ip_and_port(std::string& /*address*/, int& /*port*/) const override {}
  socket_t socket() const override { return inner_.socket(); }

 private:
  httplib::Stream& inner_;
  std::size_t taken_ = 0;
  bool has_failed_ = false;
  Clock::time_point deadline_ = Clock::now() + longest_wait;
};

bool is_loopback(const std::string& name) {
  return name == "localhost" || name == "127.0.0.1" || name == "::1";
}

bool is_address(const std::string& name) {
  in6_addr ignored{};
  return inet_pton(AF_INET, name.c_str(), &ignored) == 1 || inet_pton(AF_INET6, name.c_str(), &ignored) == 1;
}

std::string name_in(const std::string& host) {
  return rules::lowered(host.starts_with('[') ? host.substr(1, host.find(']') - 1)
                                              : host.substr(0, host.find(':')));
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

}  // namespace

std::optional<std::string> HttpRequest::find(const std::string& name) const {
  const auto found = query.find(name);
  return found == query.end() ? std::nullopt : std::optional(found->second);
}

std::string HttpRequest::at(const std::string& name) const {
  if (const std::optional<std::string> value = find(name)) return *value;
  throw InputError(fmt::format("the address lacks {}=...", name));
}

class HttpServer::Listener : public httplib::Server {
 public:
  Listener(HttpOptions options, HttpServer::Handler handler)
      : options_(std::move(options)), handler_(std::move(handler)) {
    new_task_queue = [] { return new httplib::ThreadPool(threads); };
    set_tcp_nodelay(true);
    set_keep_alive_max_count(most_requests_on_a_connection);
    // The library's own options would share a busy port.
    set_socket_options([](socket_t socket) {
      const int yes = 1;
      setsockopt(socket, SOL_SOCKET, SO_REUSEADDR, &yes, sizeof yes);
    });
    set_pre_routing_handler([this](const httplib::Request& request, httplib::Response& response) {
      fill(answer(request), response);
      return HandlerResponse::Handled;
    });
    // The library's own would put the message in a header.
    set_exception_handler(
        [](const httplib::Request&, httplib::Response& response, const std::exception_ptr&) {
          fill({.status = 500, .body = "the server failed"}, response);
        });
    take_port();
  }

  int port() const { return options_.port; }

 private:
  void take_port() {
    errno = 0;
    const int wanted = options_.port;
    if (wanted == 0) options_.port = bind_to_any_port(options_.host);
    if (wanted == 0 ? options_.port < 0 : !bind_to_port(options_.host, wanted)) {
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
    ::listen(svr_sock_, SOMAXCONN);
  }

  /// Another site can point a name of its own at this machine, but not an address.
  bool is_own(const std::string& name) const {
    const auto is_same = [&](const std::string& other) { return rules::lowered(other) == name; };
    return is_loopback(name) || is_same(options_.host) ||
           std::ranges::any_of(options_.other_names, is_same) ||
           (!is_loopback(options_.host) && is_address(name));
  }

  HttpResponse answer(const httplib::Request& request) const {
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
    return handler_({.path = request.path, .query = request.params, .is_foreign_visit = is_foreign});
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

  bool answer_all(httplib::Stream& connection) {
    bool must_close = false;
    for (int number = 1; !must_close; ++number) {
      BoundedStream stream(connection);
      bool was_understood = false;
      const auto prepare = [&](httplib::Request& request) {
        was_understood = !has_body(request);
        // On one machine, compressing costs more than it saves.
        request.headers.erase("Accept-Encoding");
        request.ranges.clear();
      };
      const bool is_last = number == most_requests_on_a_connection;
      const bool has_answered = process_request(stream, is_last, must_close, prepare);
      if (stream.is_overrun())
        connection.write("HTTP/1.1 431 Request Too Large\r\nConnection: close\r\nContent-Length: 0\r\n\r\n");
      must_close = must_close || is_last || !has_answered || !was_understood;
    }
    // Closing with bytes unread would take the refusal away before the client has it.
    ::shutdown(connection.socket(), SHUT_WR);
    std::array<char, largest_request> unread{};
    for (const auto deadline = Clock::now() + std::chrono::seconds(1); Clock::now() < deadline;) {
      if (connection.read(unread.data(), unread.size()) <= 0) break;
    }
    return true;
  }

  bool process_and_close_socket(socket_t socket) override {
    httplib::detail::process_client_socket(socket, read_timeout_sec_, 0, write_timeout_sec_, 0,
                                           std::bind_front(&Listener::answer_all, this));
    return ::close(socket) == 0;
  }

  HttpOptions options_;
  HttpServer::Handler handler_;
};

HttpServer::HttpServer(const HttpOptions& options, Handler handler)
    : listener_(std::make_unique<Listener>(options, std::move(handler))) {}
HttpServer::~HttpServer() = default;

int HttpServer::port() const { return listener_->port(); }

void HttpServer::run() {
  if (!listener_->listen_after_bind()) throw EnvironmentError("the server can accept no more connections");
}

}  // namespace endlore
