#include "app/server/routes.hpp"

#include <fmt/core.h>
#include <nlohmann/json.hpp>

#include "app/server/assets.hpp"
#include "solver/base/error.hpp"
#include "solver/base/text.hpp"

namespace endlore {
namespace {

constexpr std::array<std::pair<std::string_view, Route*>, 17> routes{{
    {"/standard", standard_route},
    {"/standard/mainline", mainline_route},
    {"/internal/position", position_route},
    {"/internal/move", move_route},
    {"/internal/moves", moves_route},
    {"/internal/explanation", explanation_route},
    {"/internal/depths", depths_route},
    {"/internal/game", game_route},
    {"/internal/verdict", verdict_route},
    {"/internal/hint", hint_route},
    {"/internal/game-pgn", game_pgn_route},
    {"/internal/course", course_route},
    {"/internal/zone", zone_route},
    {"/internal/what-if", what_if_route},
    {"/internal/theory", theory_route},
    {"/internal/books", books_route},
    {"/internal/book", book_route},
}};

constexpr std::array<std::string_view, 5> views{"/", "/practise", "/course", "/theory", "/read"};

HttpResponse json_response(int status, const Json& json) {
  return {status, "application/json", json.dump(-1, ' ', false, Json::error_handler_t::replace)};
}

/// A table may have been removed, or be one that only some positions need.
Json with_missing_tables(Route* route, const HttpRequest& request, Resources& resources) {
  for (std::set<TableId> missed;;) {
    try {
      return route(request, resources);
    } catch (const MissingTable& missing) {
      if (!missed.insert(missing.id).second) throw;
      resources.forget_what_is_stored();
      if (resources.may_solve())
        resources.require(missing.id.material(), {missing.id.reckoning()},
                          request.path.starts_with("/internal/") ? page_patience : api_patience);
    }
  }
}

HttpResponse answer_by(Route* route, const HttpRequest& request, Resources& resources) {
  const Json json = with_missing_tables(route, request, resources);
  if (json.is_null()) return {.status = 404, .body = "there is no table for that position"};
  if (!request.prefers("application/cbor", "application/json")) return json_response(200, json);
  HttpResponse response{.type = "application/cbor", .body = ""};
  Json::to_cbor(json, response.body);
  return response;
}

HttpResponse page_for(const HttpRequest& request) {
  if (!has_page()) return {.status = 501, .body = std::string(why_no_page)};
  std::string page(asset("index.html"));
  if (request.is_foreign_visit) replace_all(page, "<body>", "<body data-foreign-visit>");
  return {.type = "text/html; charset=utf-8", .body = page};
}

HttpResponse asset_for(std::string_view path) {
  const std::string_view bytes = path.starts_with('/') ? asset(path.substr(1)) : "";
  for (const auto& [ending, type] : {std::pair{".js", "text/javascript; charset=utf-8"},
                                     {".css", "text/css; charset=utf-8"},
                                     {".svg", "image/svg+xml"}}) {
    if (!bytes.empty() && path.ends_with(ending)) return {.type = type, .body = std::string(bytes)};
  }
  return {.status = 404, .body = "there is nothing at that address"};
}

}  // namespace

HttpResponse respond(const HttpRequest& request, Resources& resources) {
  if (std::ranges::count(views, request.path) > 0) return page_for(request);
  const auto route = std::ranges::find(routes, request.path, &std::pair<std::string_view, Route*>::first);
  if (route == routes.end()) return asset_for(request.path);
  if (request.is_foreign_visit) return {.status = 403, .body = "requests from other sites are refused"};
  try {
    return answer_by(route->second, request, resources);
  } catch (const Pending& pending) {
    if (request.path.starts_with("/internal/"))
      return json_response(202, {{"task", pending.task}, {"share", pending.share}});
    return {.status = 429,
            .body = fmt::format("{}: {:.0f}% done. Ask again", pending.task, 100 * pending.share)};
  } catch (const Overloaded& error) {
    return {.status = 429, .body = error.what()};
  } catch (const std::invalid_argument& error) {
    return {.status = 400, .body = error.what()};
  } catch (const EnvironmentError& error) {
    return {.status = 503, .body = error.what()};
  }
}

}  // namespace endlore
