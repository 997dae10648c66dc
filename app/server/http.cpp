#include "app/server/http.hpp"

#include <fmt/core.h>
#include <microhttpd.h>
#include <netdb.h>

#include <charconv>
#include <thread>

#include "app/server/admission.hpp"
#include "app/server/doorkeeper.hpp"
#include "solver/base/error.hpp"
#include "solver/base/text.hpp"

namespace endlore {
namespace {

/// Each has a thread and a descriptor, of which a process usually may have 1,024.
constexpr unsigned most_connections = 512;
/// Those that are being hung up on still count for the library.
constexpr unsigned most_closing = 256;
/// Room for the largest request, and for the library's lists of its parts.
constexpr std::size_t bytes_for_a_connection = 96 << 10;

int listening_socket(HttpOptions& options) {
  const auto failure = [&](const std::string& cause) {
    return EnvironmentError(fmt::format("cannot listen on {}, port {}: {}. Check --host and --port",
                                        cited(options.host), options.port, cause));
  };
  addrinfo wanted{};
  wanted.ai_socktype = SOCK_STREAM;
  addrinfo* found = nullptr;
  if (getaddrinfo(options.host.c_str(), std::to_string(options.port).c_str(), &wanted, &found) != 0)
    throw failure("there is no such host");
  const std::unique_ptr<addrinfo, void (*)(addrinfo*)> addresses(found, freeaddrinfo);
  int cause = 0;
  for (; found != nullptr && cause != EADDRINUSE; found = found->ai_next) {
    const int listener = socket(found->ai_family, SOCK_STREAM | SOCK_CLOEXEC | SOCK_NONBLOCK, 0);
    const int yes = 1;
    setsockopt(listener, SOL_SOCKET, SO_REUSEADDR, &yes, sizeof yes);
    // IPv4 has the port in the same place.
    sockaddr_in6 address{};
    socklen_t size = sizeof address;
    if (bind(listener, found->ai_addr, found->ai_addrlen) == 0 && listen(listener, SOMAXCONN) == 0 &&
        getsockname(listener, reinterpret_cast<sockaddr*>(&address), &size) == 0) {
      options.port = ntohs(address.sin6_port);
      return listener;
    }
    cause = errno;
    close(listener);
  }
  if (cause != EADDRINUSE) throw failure(std::system_category().message(cause));
  throw EnvironmentError(
      fmt::format("port {} is busy: it is already in use. Choose another with --port, or any with --port 0",
                  options.port));
}

std::multimap<std::string, std::string> values_of(MHD_Connection* connection, MHD_ValueKind kind) {
  std::multimap<std::string, std::string> values;
  const auto add = [](void* all, MHD_ValueKind its_kind, const char* key, std::size_t key_size,
                      const char* value, std::size_t value_size) {
    const std::string name(key, key_size);
    static_cast<decltype(values)*>(all)->emplace(its_kind == MHD_HEADER_KIND ? lowered(name) : name,
                                                 std::string_view(value, value_size));
    return MHD_YES;
  };
  MHD_get_connection_values_n(connection, kind, add, &values);
  return values;
}

int socket_of(MHD_Connection* connection) {
  return MHD_get_connection_info(connection, MHD_CONNECTION_INFO_CONNECTION_FD)->connect_fd;
}

using Headers = std::vector<std::pair<const char*, std::string>>;

Headers headers_for(const HttpResponse& response, const RequestHead& head, const HttpOptions& options) {
  Headers headers{{"Content-Type", response.type},
                  {"X-Content-Type-Options", "nosniff"},
                  {"Cache-Control", "no-store"},
                  {"Vary", "Accept, Origin"}};
  if (response.status == 405) headers.emplace_back("Allow", "GET, HEAD");
  if (response.status == 429) headers.emplace_back("Retry-After", "5");
  // The board and the books set styles of their own. Scripts come from here alone.
  if (response.type.starts_with("text/html"))
    headers.emplace_back("Content-Security-Policy",
                         "default-src 'self'; style-src 'self' 'unsafe-inline'; base-uri 'none'; "
                         "form-action 'self'; frame-ancestors 'none'");
  if (!is_invited(head, options)) return headers;
  headers.emplace_back("Access-Control-Allow-Origin", head.header("origin"));
  if (head.method == "OPTIONS")
    headers.insert(headers.end(), {{"Access-Control-Allow-Methods", "GET, HEAD"},
                                   {"Access-Control-Allow-Headers", "*"},
                                   {"Access-Control-Allow-Private-Network", "true"}});
  return headers;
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

bool HttpRequest::prefers(std::string_view type, std::string_view other) const {
  const std::string list = lowered(accepted);
  std::pair<double, std::string_view> best{0, other};
  for (const std::string_view entry : split(list, ',')) {
    const std::string_view name = trimmed(entry.substr(0, entry.find(';')));
    double quality = 1;
    if (const std::size_t given = entry.find("q="); given != std::string_view::npos)
      std::from_chars(entry.data() + given + 2, entry.data() + entry.size(), quality);
    if ((name == type || name == other) && quality > best.first) best = {quality, name};
  }
  return best.second == type;
}

class HttpServer::Listener {
 public:
  Listener(HttpOptions options, HttpServer::Handler handler)
      : options_(std::move(options)), handler_(std::move(handler)) {
    std::ranges::transform(options_.origins, options_.origins.begin(), origin_named);
    daemon_.reset(MHD_start_daemon(
        MHD_USE_THREAD_PER_CONNECTION | MHD_USE_INTERNAL_POLLING_THREAD | MHD_USE_POLL | MHD_USE_ITC, 0,
        nullptr, nullptr, on_request, this, MHD_OPTION_LISTEN_SOCKET, listening_socket(options_),
        MHD_OPTION_CONNECTION_LIMIT, most_connections + most_closing, MHD_OPTION_CONNECTION_MEMORY_LIMIT,
        bytes_for_a_connection, MHD_OPTION_CONNECTION_TIMEOUT,
        static_cast<unsigned>(2 * time_for_a_request.count()), MHD_OPTION_NOTIFY_CONNECTION, on_connection,
        this, MHD_OPTION_NOTIFY_COMPLETED, on_answered, this, MHD_OPTION_END));
    if (!daemon_) throw EnvironmentError("the server cannot start its threads");
  }

  [[noreturn]] void run() {
    for (;; std::this_thread::sleep_for(std::chrono::milliseconds(100))) doorkeeper_.turn_out_the_late();
  }
  int port() const { return options_.port; }

 private:
  static void on_connection(void* self, MHD_Connection* connection, void** /*state*/,
                            MHD_ConnectionNotificationCode event) noexcept {
    Doorkeeper& doorkeeper = static_cast<Listener*>(self)->doorkeeper_;
    event == MHD_CONNECTION_NOTIFY_STARTED ? doorkeeper.await_request(socket_of(connection))
                                           : doorkeeper.forget(socket_of(connection));
  }

  static void on_answered(void* self, MHD_Connection* connection, void** /*state*/,
                          MHD_RequestTerminationCode /*cause*/) noexcept {
    static_cast<Listener*>(self)->doorkeeper_.await_request(socket_of(connection));
  }

  // It is called after the headers, and again after the body. An answer to the first call ends the
  // connection, so that a body is neither read nor taken for the next request.
  static MHD_Result on_request(void* self, MHD_Connection* connection, const char* path, const char* method,
                               const char* /*version*/, const char* /*body*/, std::size_t* /*size*/,
                               void** state) noexcept {
    try {
      const RequestHead head{
          .method = method,
          .path = path,
          .headers = values_of(connection, MHD_HEADER_KIND),
          .bytes = MHD_get_connection_info(connection, MHD_CONNECTION_INFO_REQUEST_HEADER_SIZE)->header_size};
      if (std::exchange(*state, self) == nullptr && !head.has_body()) return MHD_YES;
      return static_cast<Listener*>(self)->reply(connection, head);
    } catch (const std::exception&) {
      return MHD_NO;
    }
  }

  HttpResponse answer(MHD_Connection* connection, const RequestHead& head) const {
    if (const std::optional<HttpResponse> refusal = refusal_of(head, options_)) return *refusal;
    if (head.method == "OPTIONS") return {.status = 204, .body = ""};
    try {
      return handler_({.path = head.path,
                       .query = values_of(connection, MHD_GET_ARGUMENT_KIND),
                       .is_foreign_visit = head.is_from_another_site() && !is_invited(head, options_),
                       .accepted = head.header("accept")});
    } catch (const std::exception&) {
      return {.status = 500, .body = "the server failed"};
    }
  }

  MHD_Result reply(MHD_Connection* connection, const RequestHead& head) {
    doorkeeper_.note_request(socket_of(connection));
    HttpResponse given = answer(connection, head);
    const std::unique_ptr<MHD_Response, void (*)(MHD_Response*)> response(
        MHD_create_response_from_buffer(given.body.size(), given.body.data(), MHD_RESPMEM_MUST_COPY),
        MHD_destroy_response);
    if (!response) return MHD_NO;
    for (const auto& [name, value] : headers_for(given, head, options_))
      MHD_add_response_header(response.get(), name, value.c_str());
    return MHD_queue_response(connection, given.status, response.get());
  }

  HttpOptions options_;
  HttpServer::Handler handler_;
  Doorkeeper doorkeeper_{most_connections};
  std::unique_ptr<MHD_Daemon, void (*)(MHD_Daemon*)> daemon_{nullptr, MHD_stop_daemon};
};

HttpServer::HttpServer(const HttpOptions& options, Handler handler)
    : listener_(std::make_unique<Listener>(options, std::move(handler))) {}
HttpServer::~HttpServer() = default;

int HttpServer::port() const { return listener_->port(); }

void HttpServer::run() { listener_->run(); }

}  // namespace endlore
