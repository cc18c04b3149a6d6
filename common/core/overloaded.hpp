#pragma once

namespace gridfire {

/// One visitor for `std::visit`, made of a lambda for each choice.
template <class... Lambdas>
struct Overloaded : Lambdas... {
  using Lambdas::operator()...;
};

template <class... Lambdas>
Overloaded(Lambdas...) -> Overloaded<Lambdas...>;

}  // namespace gridfire
