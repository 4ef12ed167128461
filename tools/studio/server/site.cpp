#include "tools/studio/server/site.hpp"

#include <fmt/core.h>
#include <httplib.h>

#include "rasterizer/core/error.hpp"
#include "rasterizer/platform/socket.hpp"
#include "tools/studio/embedded.hpp"

namespace kiln::studio {
namespace {

using httplib::Request;
using httplib::Response;

constexpr const char* loopback = "127.0.0.1";
constexpr int usual_port = 5456;  // "kiln" on a telephone's keys.
constexpr std::size_t largest_request = 1 << 20;
constexpr std::size_t most_connections = 16;

// Another site's name may be made to resolve to this machine, so the Host must be one that no site can own.
// Any port will do, for tunnels. Browsers send an Origin with every POST.
bool is_from_own_page(const Request& request) {
  static const std::regex own_host(R"((127\.0\.0\.1|localhost|\[::1\])(:[0-9]{1,5})?)");
  const std::string host = request.get_header_value("Host");
  if (!std::regex_match(host, own_host)) return false;
  if (request.method == "GET" && !request.has_header("Origin")) return true;
  return request.get_header_value("Origin") == "http://" + host;
}

// The body is the JSON, a line break, then the pixels.
// cpp-httplib neither copies nor compresses what a provider gives it.
void reply(Response& response, Message message) {
  message.json += '\n';
  const auto provide = [message](std::size_t offset, std::size_t length, httplib::DataSink& sink) {
    const std::size_t head = message.json.size();
    if (offset + length > head + message.pixel_bytes) return false;
    if (offset < head) return sink.write(message.json.data() + offset, std::min(length, head - offset));
    return sink.write(message.pixels.get() + (offset - head), length);
  };
  response.set_content_provider(message.json.size() + message.pixel_bytes, "application/octet-stream",
                                provide);
}

void serve_page_file(const Request& request, Response& response) {
  static const std::map<std::string, std::string> types{
      {"html", "text/html"}, {"css", "text/css"}, {"js", "text/javascript"}, {"svg", "image/svg+xml"}};
  const std::string name = request.path == "/" ? "/index.html" : request.path;
  const EmbeddedFile* file = find_embedded(page_files(), "/page" + name);
  if (!file) {
    response.status = 404;
    return;
  }
  const auto provide = [file](std::size_t offset, std::size_t length, httplib::DataSink& sink) {
    return offset + length <= file->text.size() && sink.write(file->text.data() + offset, length);
  };
  const std::string& type = types.at(name.substr(name.rfind('.') + 1));
  response.set_content_provider(file->text.size(), type + "; charset=utf-8", provide);
}

void guard(httplib::Server& server) {
  server.set_pre_routing_handler([](const Request& request, Response& response) {
    if (is_from_own_page(request)) return httplib::Server::HandlerResponse::Unhandled;
    response.status = 403;
    response.set_content("The studio answers only its own page, at 127.0.0.1 or localhost.\n", "text/plain");
    return httplib::Server::HandlerResponse::Handled;
  });
  // A refused request's body is never read, and on a kept connection it would be taken for the next request.
  server.set_keep_alive_max_count(1);
  server.set_payload_max_length(largest_request);
  server.set_default_headers({{"Content-Security-Policy", "default-src 'self'; frame-ancestors 'none'"},
                              {"Cross-Origin-Resource-Policy", "same-origin"},
                              {"X-Content-Type-Options", "nosniff"},
                              {"Cache-Control", "no-store"}});
  // The library's default lets two studios share a port.
  server.set_socket_options(allow_quick_restart);
}

int bind_port(httplib::Server& server, std::optional<int> port) {
  const int first = port.value_or(usual_port);
  if (first != 0 && server.bind_to_port(loopback, first)) return first;
  const int any = port.value_or(0) == 0 ? server.bind_to_any_port(loopback) : -1;
  if (any < 0) throw Error(fmt::format("cannot listen on port {}: {}", first, std::strerror(errno)));
  return any;
}

}  // namespace

void serve(Supervisor& supervisor, std::optional<int> port,
           const std::function<void(const std::string&)>& ready) {
  httplib::Server server;
  server.new_task_queue = [] { return new httplib::ThreadPool(most_connections); };
  server.set_tcp_nodelay(true);
  guard(server);
  server.Get("/[a-z_.]*", serve_page_file);
  server.Post("/ask", [&](const Request& request, Response& response) {
    reply(response, supervisor.ask(request.body));
  });
  server.Post("/status/(-?[0-9]{1,9})", [&](const Request& request, Response& response) {
    reply(response, {supervisor.status_after(std::stoi(request.matches[1]))});
  });
  ready(fmt::format("http://{}:{}/", loopback, bind_port(server, port)));
  server.listen_after_bind();
}

}  // namespace kiln::studio
