#pragma once
// An SDL window with OpenGL 3.3 and Dear ImGui.

#include <SDL.h>
#include <imgui.h>
#include <imgui_impl_opengl3.h>
#if __has_include(<imgui_impl_sdl2.h>)
#include <imgui_impl_sdl2.h>
#else
#include <imgui_impl_sdl.h>
#endif

#include <glm/vec2.hpp>

#include <stdexcept>
#include <string>

namespace playground {

class Window {
public:
    /// Throws std::runtime_error with SDL's message if there can be none.
    explicit Window(const glm::ivec2& size) {
        if (SDL_Init(SDL_INIT_VIDEO) != 0 || (!open(size, 4) && !open(size, 0))) {
            throw std::runtime_error(std::string("cannot open a window with OpenGL 3.3: ") +
                                     SDL_GetError());
        }
        SDL_InitSubSystem(SDL_INIT_GAMECONTROLLER);  // the keyboard will do if this fails
        SDL_GL_SetSwapInterval(1);
        ImGui::CreateContext();
        ImGui::GetIO().IniFilename = nullptr;
        ImGuiStyle& style = ImGui::GetStyle();
        style.WindowRounding = 6.0F;
        style.FrameRounding = 3.0F;
        style.WindowBorderSize = 0.0F;
        style.IndentSpacing = 12.0F;
        style.Colors[ImGuiCol_WindowBg] = {0.08F, 0.11F, 0.16F, 0.88F};
        style.Colors[ImGuiCol_TitleBg] = style.Colors[ImGuiCol_TitleBgActive];
        ImGui_ImplSDL2_InitForOpenGL(window_, context_);
        ImGui_ImplOpenGL3_Init("#version 330 core");
    }
    Window(const Window&) = delete;
    Window& operator=(const Window&) = delete;
    ~Window() {
        ImGui_ImplOpenGL3_Shutdown();
        ImGui_ImplSDL2_Shutdown();
        ImGui::DestroyContext();
        SDL_GL_DeleteContext(context_);
        SDL_DestroyWindow(window_);
        SDL_Quit();
    }

    /// In pixels.
    [[nodiscard]] glm::ivec2 size() const {
        glm::ivec2 pixels;
        SDL_GL_GetDrawableSize(window_, &pixels.x, &pixels.y);
        return pixels;
    }

    template <class Widgets>
    void draw_gui(Widgets widgets) {
        ImGui_ImplOpenGL3_NewFrame();
        ImGui_ImplSDL2_NewFrame();
        ImGui::NewFrame();
        widgets();
        ImGui::Render();
        ImGui_ImplOpenGL3_RenderDrawData(ImGui::GetDrawData());
    }

    void show() { SDL_GL_SwapWindow(window_); }

private:
    bool open(const glm::ivec2& size, int samples) {
        SDL_GL_SetAttribute(SDL_GL_CONTEXT_PROFILE_MASK, SDL_GL_CONTEXT_PROFILE_CORE);
        SDL_GL_SetAttribute(SDL_GL_CONTEXT_MAJOR_VERSION, 3);
        SDL_GL_SetAttribute(SDL_GL_CONTEXT_MINOR_VERSION, 3);
        SDL_GL_SetAttribute(SDL_GL_DEPTH_SIZE, 24);
        SDL_GL_SetAttribute(SDL_GL_MULTISAMPLEBUFFERS, samples > 0 ? 1 : 0);
        SDL_GL_SetAttribute(SDL_GL_MULTISAMPLESAMPLES, samples);
        window_ =
            SDL_CreateWindow("Surefoot playground", SDL_WINDOWPOS_CENTERED, SDL_WINDOWPOS_CENTERED,
                             size.x, size.y, SDL_WINDOW_OPENGL | SDL_WINDOW_RESIZABLE);
        context_ = window_ != nullptr ? SDL_GL_CreateContext(window_) : nullptr;
        if (window_ != nullptr && context_ == nullptr) {
            SDL_DestroyWindow(window_);
        }
        return context_ != nullptr;
    }

    SDL_Window* window_ = nullptr;
    SDL_GLContext context_ = nullptr;
};

}  // namespace playground
