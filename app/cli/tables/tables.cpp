#include <fmt/core.h>
#include <nlohmann/json.hpp>

#include "app/cli/commands.hpp"
#include "app/cli/inputs/endings.hpp"
#include "app/cli/inputs/terminal.hpp"
#include "explain/text/prose.hpp"
#include "solver/base/error.hpp"
#include "solver/query/audit.hpp"
#include "solver/store/tablebase.hpp"

namespace endlore {
namespace {

struct TablesArguments : CommonArguments {
  std::vector<std::string> materials;
  std::optional<std::string> metric;
  std::optional<std::string> what_if;
};

struct ListArguments : CommonArguments {
  void declare(const Options& /*options*/) {}
};

struct CheckArguments : TablesArguments {
  std::vector<std::string> syzygy;
  bool quick = false;
  std::optional<std::uint64_t> sample;

  void declare(const Options& options) {
    options.add("MATERIAL", &materials, "The endings to check (default: all that are stored)");
    add_metric(options, &metric);
    add_what_if(options, &what_if);
    add_syzygy(options, &syzygy, "Also compare each result with these Syzygy files, and in dtz each depth");
    options.flag("--quick", &quick, "Check only the checksums").excludes("--syzygy");
    options
        .add("--sample", &sample,
             "Check the checksums, and about N of the values (default: all, or 20,000 of six men)")
        .takes_number(1, very_many)
        .excludes("--quick");
  }
};

struct UpgradeArguments : TablesArguments {
  void declare(const Options& options) {
    options.add("MATERIAL", &materials, "The endings to upgrade (default: all that are stored)");
    add_metric(options, &metric);
    add_what_if(options, &what_if);
  }
};

struct RemoveArguments : TablesArguments {
  bool all = false;

  void declare(const Options& options) {
    options.add("MATERIAL", &materials,
                "The endings to remove, in every metric and under every rule unless one is given");
    add_metric(options, &metric);
    add_what_if(options, &what_if);
    options.flag("--all", &all, "Remove those of every ending").excludes("MATERIAL");
  }
};

Json json_of(const Tablebase& tablebase, TableId id) {
  Json json{{"material", id.material().name()},
            {"metric", name_of(id.metric())},
            {"file", tablebase.path_of(id).string()}};
  add_what_if(json, id.reckoning().what_if);
  return json;
}

/// Those of one material, or of all, in the metric and under the rule if those are given.
std::vector<TableId> matching(std::vector<TableId> found, const TablesArguments& arguments,
                              std::optional<Material> material) {
  const std::optional<Metric> metric =
      arguments.metric ? std::optional(metric_of(arguments.metric)) : std::nullopt;
  std::erase_if(found, [&](TableId id) {
    const Material wanted = material.value_or(id.material());
    return id.material() != wanted.normal() || id.metric() != metric.value_or(id.metric()) ||
           (arguments.what_if && id != TableId(wanted, {id.metric(), what_if_of(arguments.what_if)}));
  });
  return found;
}

/// A named ending with no stored table stands for the one that a solve would make.
std::vector<TableId> named(const std::vector<TableId>& stored, const TablesArguments& arguments) {
  if (arguments.materials.empty()) return matching(stored, arguments, std::nullopt);
  std::vector<TableId> all;
  for (const std::string& word : arguments.materials) {
    const Material material = Domain::parse(word).material();
    const std::vector<TableId> found = matching(stored, arguments, material);
    all.insert(all.end(), found.begin(), found.end());
    if (found.empty())
      all.emplace_back(material, Reckoning(metric_of(arguments.metric), what_if_of(arguments.what_if)));
  }
  return all;
}

ExitStatus check(const CheckArguments& arguments, Tablebase& tablebase, TableId id) {
  Json json = json_of(tablebase, id);
  try {
    tablebase.table(id)->check_bytes();
    // All the values of six men would take hours.
    const std::optional<std::uint64_t> sample =
        !arguments.sample && id.material().men() > most_men_studied_whole ? 20'000 : arguments.sample;
    const Audit found = arguments.quick ? Audit() : audit(tablebase, id, arguments.syzygy, sample);
    if (found.is_of_sample) json["sample"] = true;
    json.update({{"ok", found.faults == 0},
                 {"positions", found.positions},
                 {"errors", found.faults},
                 {"examples", found.descriptions}});
    std::string text = fmt::format(
        "{}: all {}{} follow from those one move on{}\n", id.file_name(), number_of(found.positions, "value"),
        found.is_of_sample ? " of a sample" : "",
        arguments.syzygy.empty()     ? ""
        : id.metric() == Metric::Dtz ? ", and agree with Syzygy"
                                     : ", and agree with Syzygy's results; --metric dtz checks its depths");
    if (arguments.quick) text = id.file_name() + ": the checksums hold\n";
    if (found.faults > 0)
      text = fmt::format("{}: {} in {}\n", id.file_name(), number_of(found.faults, "fault"),
                         number_of(found.positions, "position"));
    for (const std::string& fault : found.descriptions) text += "  " + fault + "\n";
    arguments.json ? print_json(json) : print(text);
    return found.faults == 0 ? Done : DoesNotHold;
  } catch (const EnvironmentError& error) {
    json.update({{"ok", false}, {"error", error.what()}});
    if (arguments.json) print_json(json);
    note(error.what());
    return EnvironmentFault;
  }
}

ExitStatus run_tables_list(const ListArguments& arguments, Tablebase& tablebase) {
  Json tables = Json::array();
  std::string text;
  std::uint64_t total = 0;
  for (const TableId id : tablebase.stored()) {
    const std::uint64_t bytes = file_size(tablebase.path_of(id));
    total += bytes;
    tables.push_back(json_of(tablebase, id));
    tables.back()["bytes"] = bytes;
    text += fmt::format("{:<6} {} {:>13} bytes  {}\n", id.material().name(), name_of(id.metric()),
                        with_commas(bytes), id.file_name());
  }
  Json unfinished = Json::array();
  for (const TableId id : tablebase.unfinished()) {
    const std::uint64_t bytes = tablebase.checkpoint_bytes(id);
    unfinished.push_back(json_of(tablebase, id));
    unfinished.back().update({{"file", tablebase.checkpoint_of(id).string()}, {"bytes", bytes}});
    text += fmt::format("{:<6} {} {:>13} bytes  unfinished; `endlore solve {}` goes on\n",
                        id.material().name(), name_of(id.metric()), with_commas(bytes), id.arguments());
  }
  const std::string directory = tablebase.options().directory.string();
  if (arguments.json) {
    print_json({{"directory", directory}, {"tables", tables}, {"bytes", total}, {"unfinished", unfinished}});
  } else {
    print(text + fmt::format("{}, {}, in {}\n", number_of(tables.size(), "table"), number_of(total, "byte"),
                             directory));
  }
  return Done;
}

ExitStatus run_tables_check(const CheckArguments& arguments, Tablebase& tablebase) {
  std::vector<TableId> ids = named(tablebase.stored(), arguments);
  // Syzygy files know only the real rules, and an ending's name alone means those.
  if (!arguments.syzygy.empty() || (!arguments.materials.empty() && !arguments.what_if)) {
    for (TableId& id : ids) id = TableId(id.material(), id.metric());
    ids.erase(std::unique(ids.begin(), ids.end()), ids.end());
  }
  if (ids.empty())
    note("there are no tables in " + tablebase.options().directory.string() +
         (arguments.syzygy.empty() ? "" : ". Name the endings whose Syzygy files are to be checked"));
  ExitStatus status = Done;
  for (const TableId id : ids) {
    status = std::max(status, check(arguments, tablebase, id));
    flush_output();
  }
  return status;
}

ExitStatus run_tables_upgrade(const UpgradeArguments& arguments, Tablebase& tablebase) {
  Json upgraded = Json::array();
  ExitStatus status = Done;
  for (const TableId id : named(tablebase.stored(), arguments)) {
    if (!tablebase.has(id)) {
      note(fmt::format("there is no table {} to upgrade", tablebase.path_of(id).string()));
      continue;
    }
    try {
      const std::uint64_t before = file_size(tablebase.path_of(id));
      if (!tablebase.upgrade(id)) continue;
      upgraded.push_back(json_of(tablebase, id));
      if (!arguments.json)
        print(fmt::format("Upgraded {}, from {} bytes to {}\n", id.file_name(), with_commas(before),
                          with_commas(file_size(tablebase.path_of(id)))));
      flush_output();
    } catch (const EnvironmentError& error) {
      note(error.what());
      status = EnvironmentFault;
    }
  }
  if (arguments.json) print_json({{"upgraded", upgraded}});
  if (!arguments.json && upgraded.empty() && status == Done) print("No table has an older format.\n");
  return status;
}

ExitStatus run_tables_remove(const RemoveArguments& arguments, Tablebase& tablebase) {
  if (arguments.materials.empty() && !arguments.all)
    throw InputError("name the endings whose tables are to go, or give --all");
  Json removed = Json::array();
  std::vector<TableId> present = tablebase.stored();
  std::ranges::copy_if(tablebase.unfinished(), std::back_inserter(present),
                       [&](TableId id) { return !tablebase.has(id); });
  for (const TableId id : named(present, arguments)) {
    if (!tablebase.remove(id)) {
      note(fmt::format("there is no table {} to remove", tablebase.path_of(id).string()));
      continue;
    }
    removed.push_back(json_of(tablebase, id));
    if (!arguments.json) print(fmt::format("Removed {}\n", tablebase.path_of(id).string()));
  }
  if (arguments.json) print_json({{"removed", removed}});
  return Done;
}

}  // namespace

Command tables_command() {
  Command tables =
      command_of(run_tables_list, {"tables", "List, check, upgrade or remove stored tables", "tables list"});
  tables.subcommands = {
      command_of(run_tables_list, {"list", "List the stored tables", "tables list"}),
      command_of(run_tables_check,
                 {"check", "Check each value against those one move on", "tables check KQKR"}),
      command_of(run_tables_upgrade,
                 {"upgrade", "Rewrite older tables in the newest format", "tables upgrade"}),
      command_of(run_tables_remove, {"remove", "Remove stored tables", "tables remove KQKR --metric dtm"})};
  return tables;
}

}  // namespace endlore
