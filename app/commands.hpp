#pragma once

#include "app/arguments.hpp"

namespace endlore {

class Tablebase;

using Command = ExitStatus(const Arguments& arguments, Tablebase& tablebase);

Command run_solve;
Command run_stats;
Command run_tables_list;
Command run_tables_check;
Command run_tables_remove;
Command run_probe;
Command run_line;
Command run_find;
Command run_funnel;
Command run_attributes;
Command run_learn;
Command run_clashes;
Command run_induce;
Command run_show;
Command run_classify;
Command run_verify;
Command run_explain;
Command run_annotate;
Command run_study;
Command run_mate;
Command run_match;
Command run_uci;
Command run_teach;
Command run_play;
Command run_course;
Command run_serve;
Command run_prolog;

ExitStatus classify_data(const Arguments& arguments);

}  // namespace endlore
