"""The addresses of the account pages. Of allauth's, only those that the site uses are here."""

from allauth.account import views as account
from allauth.socialaccount import views as social
from django.urls import include, path, register_converter
from django.urls.converters import StringConverter

from judge.web.accounts import erasure, invitations, mail, privacy, provider, sign_up, tokens
from judge.web.accounts.sign_in import SignIn


class Base36(StringConverter):
    regex = "[0-9A-Za-z]+"


register_converter(Base36, "base36")

by_mail = [
    ("email/", mail.OwnAddress.as_view(), "account_email"),
    ("email/confirm/<str:key>/", account.confirm_email, "account_confirm_email"),
    ("password/reset/sent/", account.password_reset_done, "account_reset_password_done"),
    (
        "password/reset/<base36:uidb36>-<str:key>/",
        account.password_reset_from_key,
        "account_reset_password_from_key",
    ),
    (
        "password/reset/done/",
        account.password_reset_from_key_done,
        "account_reset_password_from_key_done",
    ),
]
by_provider = [
    ("<slug:provider_id>/login/", provider.login, "openid_connect_login"),
    ("<slug:provider_id>/login/callback/", provider.callback, "openid_connect_callback"),
    ("provider/", social.connections, "socialaccount_connections"),
    ("provider/signup/", provider.SignUp.as_view(), "socialaccount_signup"),
    ("provider/cancelled/", social.login_cancelled, "socialaccount_login_cancelled"),
    ("provider/error/", social.login_error, "socialaccount_login_error"),
]
own = [
    path("signup/", sign_up.SignUp.as_view(), name="account_signup"),
    path("login/", SignIn.as_view(), name="account_login"),
    path("logout/", account.logout, name="account_logout"),
    path("inactive/", account.account_inactive, name="account_inactive"),
    path("reauthenticate/", account.reauthenticate, name="account_reauthenticate"),
    path("password/change/", account.password_change, name="account_change_password"),
    path("password/reset/", mail.ForgottenPassword.as_view(), name="account_reset_password"),
    path("password/set/", account.password_set, name="account_set_password"),
    path("two-factor/", include("allauth.mfa.urls")),
    path("privacy/", privacy.privacy, name="privacy"),
    path("data/", erasure.own_data, name="own_data"),
    path("delete/", erasure.delete_account, name="delete_account"),
    path("tokens/", tokens.token_list, name="tokens"),
    path("invitations/", invitations.invitation_list, name="invitations"),
    *(path(route, mail.with_mail(view), name=name) for route, view, name in by_mail),
    *(path(route, provider.with_provider(view), name=name) for route, view, name in by_provider),
]
urlpatterns = [
    path("setup/<str:token>/", sign_up.first_admin, name="setup"),
    path("welcome/<str:token>/", sign_up.welcome, name="welcome"),
    path("invited/<str:token>/", invitations.invited, name="invited"),
    path("accounts/", include(own)),
]
