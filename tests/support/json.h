#pragma once

#include <string>
#include <vector>

#include "tests/support/catch.h"
#include "validator/report/json.h"

namespace shaderpack::testing {

/// The object in a list that has this "name". Fails the test if there is none.
inline Json named(const Json& list, const std::string& name) {
    for (const Json& each : list) {
        if (each["name"] == name) return each;
    }
    FAIL("nothing is named " << name << " in " << list.dump());
    return {};
}

inline std::vector<std::string> names_in(const Json& list) {
    std::vector<std::string> names;
    for (const Json& each : list) names.push_back(each["name"]);
    return names;
}

}  // namespace shaderpack::testing
