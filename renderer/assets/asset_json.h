#pragma once

#include <nlohmann/json.hpp>

#include "compiler/source/failure.h"

namespace shaderpack {

using AssetJson = nlohmann::json;

/// Throws `Failure` for text that is not JSON, or is past the limits on size and nesting.
AssetJson parse_asset_json(std::string_view text, std::string_view path);

/// A member, or null.
const AssetJson& member(const AssetJson& object, const char* key);

Failure json_failure(std::string_view path, const AssetJson::exception& error);

/// Calls `use(json)`, and turns a value of the wrong type into a `Failure` that names the file.
template <typename Use>
auto with_asset_json(std::string_view text, std::string_view path, Use use) {
    try {
        return use(parse_asset_json(text, path));
    } catch (const AssetJson::exception& error) {
        throw json_failure(path, error);
    }
}

}  // namespace shaderpack
