#pragma once

// All of Tactus. An app that draws panels includes <imgui.h> as well.

#include <tactus/app/app.h>
#include <tactus/app/embedding.h>
#include <tactus/app/headless.h>
#include <tactus/app/hosts.h>
#include <tactus/core/elementary.h>
#include <tactus/core/error.h>
#include <tactus/core/text.h>
#include <tactus/net/match.h>
#include <tactus/runner/recording.h>
#include <tactus/runner/save.h>
#include <tactus/runner/script.h>
