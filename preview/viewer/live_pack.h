#pragma once

#include "preview/viewer/order.h"

namespace shaderpack::preview {

/// One subject on a render session, kept up with its files and settings. A fault of any kind goes
/// into the outcome, and the last pack that loaded goes on being drawn.
class LivePack {
public:
    /// When `is_overtaken`, nobody will see the frame in hand, and `draw` does not wait for it.
    LivePack(GlContext& context, Environment environment, std::function<bool()> is_overtaken);

    void follow(const Subject& subject, const Order& order, ivec2 size);

    bool can_draw() const { return is_loaded_ && !is_stuck_; }
    int frames_needed() const { return session_.programs().frames_needed(); }
    bool has_settled() const { return !can_draw() || frames_ >= frames_needed(); }
    bool is_streaming() const { return can_draw() && session_.is_streaming(); }

    /// Needs `can_draw`. The frame lasts `seconds`, unless it is one of the first after a restart.
    void draw(const Viewpoint& point, float seconds, Observers observers = {});

    /// Draws a still as `render` does, with plain programs. Throws `Failure`.
    Image shoot(const Shot& shot);

    const SubjectOutcome& outcome() const { return outcome_; }
    RenderSession& session() { return session_; }

private:
    /// What decides the programs.
    struct Loading {
        Subject subject;
        int revision = -1;
        std::vector<Mod> mods;
        std::string iris;
        std::string texture_format;
        WorldKind world{};
        std::string dimension;
        std::vector<Symbol> touched;
        bool is_plain = false;

        bool operator==(const Loading&) const = default;
    };

    /// Runs `work`, and makes what it throws the outcome's fault. Returns whether it threw none.
    bool attempt(const std::function<void()>& work);
    void load(const Loading& wanted);
    std::vector<Symbol> live_options(const Loading& wanted) const;
    void restarted();
    void keep_picture();

    RenderSession session_;
    Environment environment_;
    std::function<bool()> is_overtaken_;
    std::shared_ptr<const Shot> shot_;
    Scene scene_;
    ivec2 size_{0};
    Loading tried_;
    std::shared_ptr<OpenPack> pack_;  ///< Null while the files cannot be read.
    std::vector<Symbol> live_;
    std::string folder_;
    bool is_loaded_ = false;
    bool is_current_ = false;  ///< What is loaded is what was last tried.
    bool is_stuck_ = false;    ///< A frame failed, as the next would.
    int frames_ = 0;           ///< Since the last restart.
    std::optional<Watchdog> watchdog_;
    std::vector<std::shared_ptr<Texture>> pictures_;
    SubjectOutcome outcome_;
};

}  // namespace shaderpack::preview
