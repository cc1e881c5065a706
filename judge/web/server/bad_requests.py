"""The 400 response to a request that cannot be read, with its cause, on pages and in the API."""

from django.conf import settings
from django.core import exceptions
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.http.multipartparser import MultiPartParserError
from django.template.loader import render_to_string


def cause_of(error: Exception) -> str:
    match error:
        case exceptions.DisallowedHost():
            return (
                "The site does not answer to this name. "
                "Its admin can add the name to CAIRN_ALLOWED_HOSTS."
            )
        case exceptions.TooManyFieldsSent():
            return f"The request has more than {settings.DATA_UPLOAD_MAX_NUMBER_FIELDS} fields."
        case exceptions.TooManyFilesSent():
            return f"The request has more than {settings.DATA_UPLOAD_MAX_NUMBER_FILES} files."
        case exceptions.RequestDataTooBig():
            return f"The request's text is over {settings.DATA_UPLOAD_MAX_MEMORY_SIZE >> 20} MiB."
        case MultiPartParserError():
            return f"The multipart body is malformed. {error}"
        case exceptions.BadRequest():
            return str(error)
    # Other messages are meant for the log, and may name the server's files.
    return "The request is malformed."


def refusal(path: str, error: Exception) -> HttpResponse:
    cause = cause_of(error)
    if path.startswith("/api/"):
        return JsonResponse({"detail": cause}, status=400)
    # Rendered with no request, as reading the request is what failed.
    return HttpResponse(render_to_string("400.html", {"cause": cause}), status=400)


def bad_request(request: HttpRequest, exception: Exception) -> HttpResponse:
    return refusal(request.path, exception)
