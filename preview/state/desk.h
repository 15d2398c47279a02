#pragma once

#include "preview/preview.h"
#include "preview/state/flight.h"
#include "preview/state/pack_menu.h"
#include "preview/viewer/viewer_thread.h"

namespace shaderpack::preview {

/// All that the window shows and that the author can do in it, without the window. The panels read
/// and set its fields, and `order` says what they come to. What fails becomes a notice.
class Desk {
public:
    /// Throws `Failure` if the scene cannot be loaded. The setup must outlive it.
    explicit Desk(const Setup& setup);

    Order order() const;
    std::vector<Errand> take_errands() { return std::exchange(errands_, {}); }
    void receive(Outcome latest);
    void files_changed();

    /// `heading` as for `fly`; `pace` multiplies the speed.
    void advance(double seconds, const vec3& heading = vec3(0), double pace = 1);
    /// Pauses, and moves on by one frame.
    void step();
    void set_time_of_day(double ticks);
    void set_moon_phase(int phase);

    const Scene& scene() const { return shot_->scene; }
    std::vector<std::string> scene_names() const;
    /// Also takes its camera and time.
    void choose_scene(const std::string& name);
    std::vector<std::string> dimension_names() const;
    std::string dimension() const;
    void choose_dimension(const std::string& name);
    /// A key of a scene file, and its value as TOML.
    void change_scene(const std::string& key, const std::string& value);
    /// After a change to the view's mods or release.
    void refresh_shot();

    /// Null until the pack has been read.
    const PackMenu* menu() const { return menu_ ? &*menu_ : nullptr; }
    Settings settings() const;
    void set_option(const Option& option, std::string_view value);
    void choose_profile(const Profile& profile);
    void choose_language(const std::string& code);
    void load_settings(const std::filesystem::path& file);

    void compare_with(const std::filesystem::path& pack);

    void save_screenshot();
    void save_scene();
    void save_picture_test();
    void open_place(const std::filesystem::path& pack, const Place& place);
    /// Runs `work`, which needs the pack, and tells the author what comes of it.
    void with_pack(const std::function<std::string(const Pack&)>& work);
    void tell(const Notice& latest);

    const Setup& setup;
    View view;
    Outcome outcome;
    std::optional<Subject> other;  ///< What is left of the wipe.
    std::string scene_failure;     ///< The scene shown is then the last that loaded.
    ivec2 area{0};
    int divisor = 0;
    double speed = flying_speed;
    ivec2 screenshot_size{1920, 1080};
    ivec2 test_size{320, 180};
    std::string save_name = "view";
    Probe probe;
    BufferView buffer_view;
    bool checks_values = false;
    std::optional<vec2> spot;     ///< As in `Inspection`, like the next.
    std::optional<vec2> pointed;  ///< Where the pointer is, while it is on the picture.
    WatchPoint watch;
    bool shows_watch = false;
    BufferView watch_view;
    bool shows_heat = false;
    Notice notice;
    std::chrono::steady_clock::time_point notice_time;

private:
    void load_shot();
    void pass_time(double seconds);
    void read_menu(std::shared_ptr<const Pack> pack);

    std::shared_ptr<const Shot> shot_;
    std::optional<PackMenu> menu_;
    std::vector<Symbol> touched_;
    std::vector<Errand> errands_;
    int revision_ = 0;
    std::int64_t beats_ = 0;
};

}  // namespace shaderpack::preview
