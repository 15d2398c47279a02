#pragma once

#include "compiler/pack/pack.h"
#include "preview/state/view.h"

/// The files that the author can ask for. Each function returns the path that it wrote, and throws
/// `Failure`.
namespace shaderpack::preview {

/// `folder`/`stem``extension`, with a number after the stem if that is taken.
std::filesystem::path unused_path(const std::filesystem::path& folder, const std::string& stem,
                                  std::string_view extension);

/// A path as it is typed or pasted: perhaps in quotes, or from `~`.
std::filesystem::path typed_path(std::string_view text);

/// The notice for a file that has been written.
std::string saved(const std::filesystem::path& file);

/// As the game keeps them beside a pack.
std::filesystem::path save_player_settings(const Pack& pack, const Choices& settings,
                                           const std::filesystem::path& file);

/// The rest write to the pack's folder, and never over a file.
std::filesystem::path save_preset(const Pack& pack, const Choices& settings,
                                  const std::string& name);
std::filesystem::path save_scene(const Pack& pack, const View& view, const std::string& name);
/// Only the .toml file, which names a picture of the same stem in `images`.
std::filesystem::path save_picture_test(const Pack& pack, const View& view, const std::string& name,
                                        ivec2 size);

}  // namespace shaderpack::preview
