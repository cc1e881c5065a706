"""What a platform says of a person and their course, in the few terms that Cairn needs."""

from collections.abc import Mapping
from typing import Any

from pydantic import BaseModel, ConfigDict, Field
from pylti1p3.roles import StudentRole, TeacherRole, TeachingAssistantRole

ROLES = "https://purl.imsglobal.org/spec/lti/claim/roles"
MEMBERSHIP = "http://purl.imsglobal.org/vocab/lis/v2/membership"
WEB_ADDRESS = r"^(https?://[^\s;,'\"/?#]+([/?#]\S*)?)?$"


class Part(BaseModel):
    model_config = ConfigDict(coerce_numbers_to_str=True)


class Person(Part):
    name: str | None = None
    given_name: str | None = None
    family_name: str | None = None
    email: str | None = None
    roles: list[str] = []

    @property
    def full_name(self) -> str:
        parts = " ".join(filter(None, [self.given_name, self.family_name]))
        return " ".join((self.name or parts).split())[:200]

    @property
    def course_roles(self) -> Mapping[str, Any]:
        """As the library reads them. A role in the institution says nothing of this course."""
        own = [each for each in self.roles if each.startswith(MEMBERSHIP) or "/" not in each]
        return {ROLES: own}

    @property
    def is_assistant(self) -> bool:
        return TeachingAssistantRole(self.course_roles).check()

    @property
    def is_instructor(self) -> bool:
        return TeacherRole(self.course_roles).check() and not self.is_assistant

    @property
    def is_learner(self) -> bool:
        is_staff = self.is_instructor or self.is_assistant
        return StudentRole(self.course_roles).check() and not is_staff


class Member(Person):
    user_id: str = Field(min_length=1, max_length=255)
    status: str | None = None
    lis_person_sourcedid: str | None = None


class Context(Part):
    id: str = Field(min_length=1, max_length=255)
    title: str | None = None


class Records(Part):
    person_sourcedid: str | None = None


class Grades(Part):
    scope: list[str] = []
    lineitems: str | None = Field(None, pattern=WEB_ADDRESS)
    lineitem: str | None = Field(None, pattern=WEB_ADDRESS)


class Names(Part):
    context_memberships_url: str | None = Field(None, pattern=WEB_ADDRESS)


class DeepLinking(Part):
    deep_link_return_url: str = Field(min_length=1, pattern=WEB_ADDRESS)
    data: Any = None


class Claims(Person):
    iss: str
    aud: str | list[str]
    sub: str = Field(min_length=1, max_length=255)
    nonce: str = Field(max_length=100)
    iat: float
    exp: float
    roles: list[str] = Field([], alias="https://purl.imsglobal.org/spec/lti/claim/roles")
    message_type: str = Field(alias="https://purl.imsglobal.org/spec/lti/claim/message_type")
    deployment: str = Field(
        alias="https://purl.imsglobal.org/spec/lti/claim/deployment_id", max_length=255
    )
    context: Context = Field(alias="https://purl.imsglobal.org/spec/lti/claim/context")
    custom: dict[str, Any] | None = Field(
        None, alias="https://purl.imsglobal.org/spec/lti/claim/custom"
    )
    records: Records | None = Field(None, alias="https://purl.imsglobal.org/spec/lti/claim/lis")
    grades: Grades | None = Field(
        None, alias="https://purl.imsglobal.org/spec/lti-ags/claim/endpoint"
    )
    names: Names | None = Field(
        None, alias="https://purl.imsglobal.org/spec/lti-nrps/claim/namesroleservice"
    )
    deep_linking: DeepLinking | None = Field(
        None, alias="https://purl.imsglobal.org/spec/lti-dl/claim/deep_linking_settings"
    )
