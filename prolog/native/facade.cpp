#include "prolog/native/operations/operations.hpp"

namespace endlore::prolog {

Term answer(const Term& request, const Pulse& pulse) {
  try {
    for (const auto family : {position_operations, table_operations, attribute_operations, cursor_operations,
                              book_operations, learning_operations, teaching_operations, plan_operations}) {
      for (const Operation& operation : family()) {
        if (operation.name == request.name) return operation.run({request.arguments, pulse});
      }
    }
  } catch (const Fault&) {
    throw;
  } catch (const std::bad_alloc&) {
    throw;
  } catch (const std::invalid_argument& fault) {
    throw Fault(compound("domain_error", {atom("endlore_input"), atom(request.name)}), fault.what());
  } catch (const std::exception& fault) {
    throw Fault(compound("resource_error", {atom("endlore_table")}), fault.what());
  }
  throw Fault(compound("existence_error", {atom("endlore_operation"), atom(request.name)}), "");
}

}  // namespace endlore::prolog
