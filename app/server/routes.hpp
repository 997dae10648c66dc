#pragma once

#include "app/json/json.hpp"
#include "app/server/http.hpp"
#include "app/server/resources.hpp"

namespace endlore {

/// How long a request waits for a table. The page shows the progress, and asks again.
inline constexpr std::chrono::milliseconds page_patience{250};
inline constexpr std::chrono::milliseconds api_patience{60'000};

using Route = Json(const HttpRequest& request, Resources& resources);

/// As lichess's tablebase.
Route standard_route;
Route mainline_route;

// The page's own. `app/web/types.d.ts` has the forms of their answers.
Route position_route;
Route move_route;
Route moves_route;
Route explanation_route;
Route depths_route;
Route game_route;
Route verdict_route;
Route hint_route;
Route game_pgn_route;
Route course_route;
Route zone_route;
Route what_if_route;
Route theory_route;
Route books_route;
Route book_route;

/// Finds the route or the asset, and turns a failure into its status.
HttpResponse respond(const HttpRequest& request, Resources& resources);

}  // namespace endlore
