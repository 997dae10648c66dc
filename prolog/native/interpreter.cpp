// The other end is prolog/endlore/server.pl.

#include "prolog/native/interpreter.hpp"

#include <fmt/core.h>
#include <nlohmann/json.hpp>

#include <mutex>
#include <set>

#include "explain/books/formats/formats.hpp"
#include "prolog/native/child_process.hpp"
#include "solver/base/error.hpp"
#include "solver/base/text.hpp"
#include "solver/chess/notation/fen.hpp"

namespace endlore::prolog {
namespace {

class Server {
 public:
  explicit Server(const Interpreter& interpreter)
      : process_({interpreter.program, "-q", "-f", "none", "--no-tty", "-p",
                  "library=" + interpreter.library.string(), "-g", "endlore_server:serve", "-t", "halt",
                  (interpreter.library / "endlore" / "server.pl").string()}) {}

  /// A reply is one line, which starts with `=` if all is well.
  std::string ask(const std::string& request) {
    const std::optional<std::string> reply = process_.exchange(request + ".\n");
    if (!reply) throw InputError("swipl ended before it answered");
    if (!reply->starts_with('=')) throw InputError(reply->substr(1));
    return reply->substr(1);
  }

  std::set<std::size_t> loaded;

 private:
  ChildProcess process_;
};

class ServerPool {
 public:
  explicit ServerPool(Interpreter interpreter) : interpreter_(std::move(interpreter)) {}

  std::size_t fresh_number() {
    const std::scoped_lock lock(mutex_);
    return programs_++;
  }

  /// `loading` is sent first to a server that lacks program `number`. A server that fails is not used again.
  std::string ask(std::size_t number, const std::string& loading, const Position& position) {
    std::unique_ptr<Server> server;
    if (const std::scoped_lock lock(mutex_); !idle_.empty()) {
      server = std::move(idle_.back());
      idle_.pop_back();
    }
    if (!server) server = std::make_unique<Server>(interpreter_);
    if (server->loaded.insert(number).second) server->ask(loading);
    std::string reply = server->ask(fmt::format("ask({},'{}')", number, to_fen(position)));
    const std::scoped_lock lock(mutex_);
    idle_.push_back(std::move(server));
    return reply;
  }

 private:
  Interpreter interpreter_;
  std::mutex mutex_;
  std::vector<std::unique_ptr<Server>> idle_;
  std::size_t programs_ = 0;
};

Reasoning reasoning_in(const nlohmann::json& json, const Position& position) {
  const std::string result = json["result"];
  Reasoning reasoning{
      .result = static_cast<Reasoning::Result>(std::ranges::find(names_of_reasoned_results, result) -
                                               names_of_reasoned_results.begin()),
      .nodes = json["nodes"]};
  if (json["move"] != "none") reasoning.move = parse_move(position, json["move"].get<std::string>());
  for (const nlohmann::json& one : json["plans"]) {
    reasoning.trials.push_back(
        {one["side"] == "white" ? White : Black, one["aim"], one["method"], one["text"], one["rule"],
         one["outcome"], one["nodes"],
         parse_line(position, joined(one["line"].get<std::vector<std::string>>(), " "))});
  }
  for (const std::string text = json["text"]; const std::string_view paragraph : split(text, '\n'))
    reasoning.paragraphs.emplace_back(paragraph);
  return reasoning;
}

}  // namespace

Planner planner_for(const Interpreter& interpreter, const PlanSettings& settings) {
  const auto server = std::make_shared<std::optional<Server>>();
  if (!settings.rules.empty()) server->emplace(interpreter);
  for (const std::string& path : settings.rules)
    naming("Prolog file " + cited(path),
           [&] { return server->value().ask(fmt::format("rules({})", prolog_atom(path))); });
  const std::string options =
      fmt::format("[patterns({}){}]", settings.has_patterns,
                  settings.most_nodes ? fmt::format(",max_nodes({})", *settings.most_nodes) : "");
  return [=](const Position& position) {
    if (!*server) server->emplace(interpreter);
    return reasoning_in(
        nlohmann::json::parse((*server)->ask(fmt::format("plan('{}',{})", to_fen(position), options))),
        position);
  };
}

CodeRunner runner_for(const Interpreter& interpreter) {
  return [pool = std::make_shared<ServerPool>(interpreter)](const Definition& definition) -> Measurer {
    const CustomAttribute& attribute = definition.attribute;
    const std::size_t number = pool->fresh_number();
    const std::string loading = fmt::format(
        "define({},{},{},{})", number, prolog_atom(attribute.name), static_cast<int>(attribute.type),
        prolog_atom(fmt::format("{}\n", joined(definition.prolog, "\n"))));
    return [pool, number, loading, attribute](const Position& position) {
      std::string reply;
      try {
        reply = pool->ask(number, loading, position);
      } catch (const InputError& error) {
        throw InputError(fmt::format("the attribute {}: {}", attribute.name, error.what()));
      }
      if (attribute.type != AttributeType::Named) return std::stoi(reply);
      const auto named = std::ranges::find(attribute.value_names, reply);
      if (named != attribute.value_names.end())
        return static_cast<int>(named - attribute.value_names.begin());
      throw InputError(fmt::format("the attribute {}: in {} it gives {}, which is not one of its values",
                                   attribute.name, cited(to_epd(position)), cited(reply)));
    };
  };
}

std::string declarations_in(const Interpreter& interpreter, const std::string& path) {
  return Server(interpreter).ask(fmt::format("declarations({})", prolog_atom(path)));
}

PositionFilter predicate_in(const Interpreter& interpreter, const std::string& path,
                            const std::string& name) {
  return [pool = std::make_shared<ServerPool>(interpreter), subject = "the predicate " + cited(name),
          loading = fmt::format("consult(0,{},{})", prolog_atom(name), prolog_atom(path))](
             const Position& position) {
    return naming(subject, [&] { return pool->ask(0, loading, position); }) == "1";
  };
}

}  // namespace endlore::prolog
