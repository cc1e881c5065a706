from django import template

from judge.web.common.site_address import site_address

register = template.Library()
register.simple_tag(site_address)
